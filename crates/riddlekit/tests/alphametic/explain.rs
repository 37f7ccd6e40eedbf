//! Explanations and grades.

use riddlekit::ExplainOptions;
use riddlekit::alphametic::{
    self, Asked, CaseTable, Explanation, Fact, Puzzle, Solution, Subject, Technique,
};
use riddlekit::{Budget, Grade, Status};

use crate::random::Maker;
use crate::{puzzle, solve};

fn explain(puzzle: &Puzzle, hints: Option<usize>, given: &str) -> Explanation {
    let mut options = ExplainOptions::default();
    (options.hints, options.given) = (hints, Some(given.to_owned()));
    alphametic::explain(puzzle, &options, &Budget::default()).unwrap()
}

/// The carry out of a column, worked out from the solution's text alone.
fn carry(solution: &Solution, column: usize, base: u32) -> i64 {
    let text = solution.to_string().replace('-', "+-");
    let (left, right) = text.split(';').next().unwrap().split_once('=').unwrap();
    let place = i64::from(base).pow(column as u32);
    let mut sides = [vec![], vec![]];
    for (side, terms) in [left, right].into_iter().enumerate() {
        for term in terms.split('+') {
            let factors = term.split('*').map(|word| i64::from_str_radix(word, base).unwrap());
            let ending = factors.map(|value| value.abs() % place).product::<i64>();
            sides[side ^ usize::from(term.starts_with('-'))].push(ending);
        }
    }
    let [a, b] = sides.each_ref().map(|side| side.iter().sum::<i64>());
    if sides[1].len() > sides[0].len() { (b - a) / place } else { (a - b) / place }
}

/// Whether a row that works has the solution's digits for its letters.
fn has_row_for(table: &CaseTable, solution: &Solution) -> bool {
    let fits = |(heading, cell): (&String, &String)| match heading.as_str() {
        "Result" => cell == "works" || cell == "possible",
        _ => solution
            .letters()
            .all(|(letter, digit)| letter != heading || *cell == digit.to_string()),
    };
    table.rows.iter().any(|row| table.headings.iter().zip(row).all(fits))
}

/// A word times one digit, which may be a letter.
fn product(maker: &mut Maker) -> String {
    let (word, times) = (10 + maker.below(20_000), 2 + maker.below(8));
    let hide = |value: u64| {
        value.to_string().bytes().map(|digit| char::from(digit + 17)).collect::<String>()
    };
    let multiplier = if maker.below(3) == 0 { hide(times) } else { times.to_string() };
    format!("{}*{multiplier}={}", hide(word), hide(word * times + maker.below(12) / 11))
}

/// The sum with a condition on two of its letters, or under looser rules.
fn varied(puzzle: &Puzzle, seed: u64) -> Option<Puzzle> {
    let (letters, mut rules) = (puzzle.letters().collect::<Vec<_>>(), puzzle.rules());
    let (a, b) = (letters.first()?, letters.last()?);
    let conditions = [
        format!("{a}<{b}"),
        format!("prime({a}+{b})"),
        format!("odd({b}); {a}*{b}%3=0"),
        format!("{a}=1"),
        format!("{a}+1={b}"),
    ];
    rules.repeats = seed.is_multiple_of(7);
    rules.leading_zeros = seed.is_multiple_of(3);
    rules.digits = seed.is_multiple_of(11).then(|| "1234".parse().unwrap());
    Puzzle::parse(&format!("{puzzle}; {}", conditions[seed as usize % 5]), &rules).ok()
}

fn holds(fact: &Fact, solution: &Solution, base: u32) -> bool {
    fact.values.contains(&match &fact.subject {
        Subject::Letter(name) => {
            solution.letters().find(|(letter, _)| letter == name).unwrap().1.into()
        }
        Subject::Hidden(number) => solution.hidden_digits().nth(number - 1).unwrap().into(),
        Subject::Carry(column) => carry(solution, *column, base),
        _ => unreachable!(),
    })
}

/// Every step holds in every solution that its suppositions allow, and the steps reach them all.
fn assert_sound(puzzle: &Puzzle) -> Vec<Technique> {
    let (report, explanation, base) =
        (solve(puzzle), explain(puzzle, None, ""), puzzle.rules().base);
    assert_eq!(explanation.status, report.status, "{puzzle}");
    let (mut supposed, mut reached): (Vec<&[Fact]>, _) = (Vec::new(), 0);
    for step in &explanation.steps {
        supposed.truncate(step.depth - usize::from(step.supposes));
        supposed.extend(step.supposes.then_some(&step.facts[..]));
        let all_hold =
            |facts: &[Fact], solution| facts.iter().all(|fact| holds(fact, solution, base));
        let mut open = report
            .solutions
            .iter()
            .filter(|solution| supposed.iter().all(|facts| all_hold(facts, solution)));
        let is_true = |solution| {
            !step.is_dead_end
                && all_hold(&step.facts, solution)
                && step.table.iter().all(|table| has_row_for(table, solution))
        };
        assert!(open.all(is_true), "{}: {}", puzzle.id(), step.text);
        assert!(step.text.matches(". ").count() < 2 && !step.text.contains("c1"), "{}", step.text);
        reached += u64::from(step.text.starts_with("Every digit is known"));
    }
    match report.found {
        0 => assert!(
            explanation.steps.last().is_some_and(|it| it.is_dead_end && it.depth == 0),
            "{puzzle}"
        ),
        1..=12 => assert_eq!(reached, report.found, "{puzzle}"),
        _ => {}
    }
    explanation.steps.iter().map(|step| step.technique).collect()
}

#[test]
fn every_step_holds_in_every_solution() {
    let small = (0..600).filter_map(|seed| Maker::new(seed).make(Maker::sum));
    let decimal = (0..40).filter_map(|seed| Maker::decimal(seed).make(Maker::sum));
    let products = (0..40).filter_map(|seed| Maker::decimal(seed).make(product));
    let conditions =
        (600..900).filter_map(|seed| varied(&Maker::new(seed).make(Maker::sum)?, seed));
    let known = [
        "SEND+MORE=MONEY",
        "DONALD+GERALD=ROBERT",
        "FORTY+TEN+TEN=SIXTY",
        "VIOLIN+VIOLIN+VIOLA=TRIO+SONATA",
    ];
    let puzzles = small.chain(decimal).chain(products).chain(conditions).chain(known.map(puzzle));
    let used: std::collections::BTreeSet<_> =
        puzzles.flat_map(|puzzle| assert_sound(&puzzle)).collect();
    assert_eq!(used.len(), Technique::NAMES.len(), "{used:?}");
}

#[test]
fn well_known_sums_are_short() {
    let steps = |text| explain(&puzzle(text), None, "").steps;
    let lengths = [
        "BASE+BALL=GAMES",
        "DONALD+GERALD=ROBERT",
        "SEND+MORE=MONEY",
        "CROSS+ROADS=DANGER",
        "FORTY+TEN+TEN=SIXTY",
        "EAT+THAT=APPLE",
        "TO+GO=OUT",
        "AT+EAT=TEA",
        "COCA+COLA=OASIS",
        "SATURN+URANUS=PLANETS",
    ]
    .map(|text| steps(text).len());
    assert!(
        lengths[0] <= 30 && lengths[1] <= 30 && lengths.iter().sum::<usize>() <= 180,
        "{lengths:?}"
    );
    assert!(steps("BASE+BALL=GAMES").iter().any(|step| step.text.contains("E and S cancel")));
    for text in ["SEND+MORE=MONEY", "ABCD*4=DCBA"] {
        assert!(steps(text).iter().all(|step| step.depth == 0), "{text}");
    }
}

#[test]
fn the_sum_is_drawn_again_with_its_carries() {
    let steps = explain(&puzzle("SEND+MORE=MONEY"), None, "").steps;
    let picture = [
        "    S E N D",
        "+   1 O R E",
        "-----------   digits left: 0 2 3 4 5 6 7 8 9",
        "  1 O N E Y",
        "  1           carried",
    ];
    assert_eq!(steps[0].picture, Some(picture.join("\n")));
}

#[test]
fn steps_say_what_their_conclusions_rest_on() {
    for (text, says) in [
        ("NEW+TEA=TOWN", "T is already 1"),
        ("A+A+A=BA", "2 × A"),
        ("AB+BA=CDC", "so there are 6 solutions"),
        ("A?+?B=?A?; A=9; B=9", "A is already 9"),
    ] {
        let steps = explain(&puzzle(text), None, "").steps;
        assert!(steps.iter().any(|step| step.text.contains(says)), "{steps:#?}");
    }
    let steps = explain(&puzzle("EAT+TEA=ALL"), None, "").steps;
    let repeats = |text: &str| text.split_once(", so ").is_some_and(|(a, b)| b == format!("{a}."));
    assert!(!steps.iter().any(|step| repeats(&step.text)), "{steps:#?}");
}

#[test]
fn a_question_is_answered_in_the_last_step() {
    let teaser = puzzle("TWO+TWO=FOUR; prime(WO)").asking(Asked::Value, "F+R").unwrap();
    let steps = explain(&teaser, None, "").steps;
    assert_eq!(
        steps.last().unwrap().text,
        "Every digit is known: 867 + 867 = 1734. That makes F + R = 5."
    );
}

#[test]
fn hints_start_from_the_given_digits() {
    let send = puzzle("SEND+MORE=MONEY");
    let (all, two) = (explain(&send, None, ""), explain(&send, Some(2), ""));
    assert_eq!((&two.steps[1].text, two.withheld), (&all.steps[1].text, all.steps.len() - 2));
    let [pairs, grid] =
        ["S=9, M=1, O=0", "9END+10RE=10???"].map(|given| explain(&send, None, given));
    assert_eq!(pairs.steps[0].text, grid.steps[0].text);
    let mut subjects =
        pairs.steps.iter().flat_map(|step| &step.facts).map(|fact| fact.subject.to_string());
    assert!(subjects.all(|subject| !"SMO".contains(&subject)));
    let astray = explain(&send, None, "S=8");
    assert!(astray.status == Status::Impossible && astray.steps.last().unwrap().is_dead_end);
}

#[test]
fn other_operations_are_refused_by_name() {
    for (text, says) in [
        ("AB*CD=EFG", "longer product"),
        ("A/B=C", "division"),
        ("A^B=C", "power"),
        ("prime(AB)", "no equation"),
    ] {
        let error =
            alphametic::explain(&puzzle(text), &ExplainOptions::default(), &Budget::default());
        assert!(error.unwrap_err().to_string().contains(says));
    }
}

#[test]
fn grades_rise_with_the_reasoning() {
    let grade = |text| alphametic::grade(&puzzle(text), &Budget::default()).unwrap();
    let rising = [
        "AT+EAT=TEA",
        "SHEEP+SPIDER=DOLPHIN",
        "FORTY+TEN+TEN=SIXTY",
        "SATURN+URANUS+NEPTUNE+PLUTO=PLANETS",
    ]
    .map(grade);
    assert_eq!(
        rising.each_ref().map(|it| it.grade),
        [Grade::Easy, Grade::Medium, Grade::Hard, Grade::Expert].map(Some)
    );
    assert!(rising.is_sorted_by(|a, b| a.score < b.score));
    assert_eq!((grade("NUM+BER=PLAY").grade, grade("A=B").status), (None, Status::Impossible));
}

#[test]
fn hints_for_a_player_are_few_and_suppose_nothing() {
    for text in ["SEND+MORE=MONEY", "LAMP+ROOM=WHEEL", "AB*C=DE", "TO+GO=OUT"] {
        let puzzle = puzzle(text);
        let report = solve(&puzzle);
        let pairs: Vec<_> =
            report.solutions[0].letters().map(|(it, digit)| format!("{it}={digit}")).collect();
        for known in 0..=pairs.len() {
            let hints = alphametic::hints(&puzzle, &pairs[..known].join(" "), &Budget::default());
            let hints = hints.unwrap().texts;
            assert_eq!(hints.is_empty(), known == pairs.len(), "{text}");
            assert!(
                hints.len() <= 7 && hints.iter().all(|it| !it.starts_with("Suppose")),
                "{hints:?}"
            );
        }
    }
}
