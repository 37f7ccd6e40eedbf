//! Comparisons, remainders, tests, looser rules, clues and questions.

use riddlekit::alphametic::{self, Asked, Digits, Method, Puzzle, Reason, Rules, SolveOptions};
use riddlekit::{Budget, Limit, Number, Status, Want};

use crate::{base, check, puzzle, solve, texts};

fn count(text: &str) -> usize {
    texts(&puzzle(text)).len()
}

fn asking(text: &str, asked: Asked, expression: &str) -> Puzzle {
    puzzle(text).asking(asked, expression).unwrap()
}

fn values(puzzle: &Puzzle) -> String {
    solve(puzzle).values.unwrap().iter().map(Number::to_string).collect::<Vec<_>>().join(" ")
}

fn fault(text: &str) -> String {
    text.parse::<Puzzle>().unwrap_err().message().to_owned()
}

#[test]
fn counts_match_plain_loops() {
    let is_prime = |n: i64| n > 1 && (2..n).all(|factor| n % factor != 0);
    type Holds<'a> = &'a dyn Fn(i64, i64, i64) -> bool;
    let cases: [(&str, Holds); 9] = [
        ("A<B<C", &|a, b, c| a < b && b < c),
        ("A ≥ B+C && B ≠ 2", &|a, b, c| a >= b + c && b != 2),
        ("A<=B*C; A>B", &|a, b, c| a <= b * c && a > b),
        ("A/B>C/2", &|a, b, c| b != 0 && 2 * a > b * c),
        ("(A-B)%C=2", &|a, b, c| c != 0 && (a - b).rem_euclid(c) == 2),
        ("A*B%C*2=4", &|a, b, c| c != 0 && a * b % c * 2 == 4),
        ("PRIME(ABC)", &|a, b, c| a != 0 && is_prime(100 * a + 10 * b + c)),
        ("cube(A-B)\nodd(C-A)", &|a, b, c| [1, 8].contains(&(a - b).abs()) && (c - a) % 2 != 0),
        ("even(A/B); triangular(C)", &|a, b, c| {
            b != 0 && a % (2 * b) == 0 && [0, 1, 3, 6].contains(&c)
        }),
    ];
    for (text, holds) in cases {
        let triples = (0..1000).map(|n| (n / 100, n / 10 % 10, n % 10));
        let wanted = triples.filter(|&(a, b, c)| a != b && b != c && a != c && holds(a, b, c));
        assert_eq!(count(text), wanted.count(), "{text}");
    }
}

#[test]
fn negative_fractional_and_huge_values() {
    let hold = [
        "square(0); cube(0); triangular(0); even(0); cube(-27); odd(-3); square(8/2)",
        "-7%3=2; 7%-3=-2; -(7%3)=-1; 9-7%3=8; 7/2%1=1/2; 17%10%4=3; 17%(10%4)=1",
        "prime(2); prime(61); prime(4294967291); prime(2^61-1); prime(18446744073709551629)",
        "square(10^40); cube(-(10^60)); triangular(10^30*(10^30+1)/2); cube(2097151^3)",
        "9^(9^9)%10=9; odd(9^(9^9)); square(9^(9^9)); cube(2*2^(3*9^9+2)); 5%9^(9^9)=5",
        "9^(9^9)>8^(9^9); 9^(9^9)+1>9^(9^9); 2^(9^9)!=3^(9^9); 4^(9^9)>=2^(2*9^9); -(7^(9^9))<1",
    ];
    for text in hold {
        assert_eq!(count(text), 1, "{text}");
        assert_eq!(count(&puzzle(text).id()), 1, "{text}");
    }
    let fail = "prime(1) prime(-7) square(-4) triangular(-1) square(1/4) even(1/2) odd(1/2) 5%0=5 \
        5%0!=1 even(1/0) 2^(1/2)<9 prime(3215031751) prime(3825123056546413051) prime(2^67-1) \
        prime(318665857834031151167461) prime(2^128+1) square(10^40+1) prime(7^(9^9)) \
        prime(7^(9^9)+1) square(7^(9^9)) square(9^(9^9)+1) 9^(9^9)<9^(9^9) 9^(9^(9^9))%0=1";
    for text in fail.split_whitespace() {
        assert_eq!(count(text), 0, "{text}");
    }
    // The first is prime, and the second passes for one with each of the first 13 primes.
    for text in ["prime(2^127-1)", "prime(3317044064679887385961981)"] {
        assert_eq!(solve(&puzzle(text)).status, Status::Incomplete(Limit::Size), "{text}");
    }
}

#[test]
fn the_name_of_a_test_is_a_word_without_brackets() {
    assert_eq!(texts(&puzzle("ODD+ODD=EVEN")), ["655+655=1310", "855+855=1710"]);
    let both = puzzle("odd+odd=even; odd(odd); even(even); o>7");
    assert_eq!(texts(&both), ["855+855=1710; odd(855); even(1710); 8>7"]);
    assert!(check(&both, &texts(&both)[0]).is_correct());
    assert_eq!(puzzle("ABxC=DE; prime(AB)").to_string(), "AB*C=DE; prime(AB)");
}

#[test]
fn faults_say_what_to_write() {
    for (text, says) in [
        ("happy(AB)", "prime, square, cube, triangular, even and odd"),
        ("A+B=C; is_prime(C)", "`is_prime` is not a test"),
        ("AB(C+D)=EFG", "an operator is missing"),
        ("prime(AB)=1", "stands alone"),
        ("A+prime(B)=C", "stands alone"),
        ("prime AB", "brackets of a test"),
        ("A!=B!=C", "compare each pair"),
        ("A<", "a word is missing"),
        ("(A<B)", "inside brackets"),
        (&format!("A{}=B", "%7".repeat(5000)), "nest"),
    ] {
        assert!(fault(text).contains(says), "{text}: {}", fault(text));
    }
    let sum = puzzle("TO+GO=OUT");
    for (expression, says) in
        [("TOP", "no letter P"), ("T?", "no `?`"), ("T=O", "one expression"), ("", "no expression")]
    {
        let error = sum.asking(Asked::Value, expression).unwrap_err();
        assert!(error.message().contains(says), "{expression}: {error}");
    }
    assert!(sum.with_clues("Z=1").unwrap_err().message().contains("no letter Z"));
    assert!(sum.with_clues("T=1 T=2").is_err());
}

#[test]
fn sets_of_digits() {
    for (text, digits) in [
        ("1..9", "123456789"),
        ("1,3,5", "135"),
        ("531", "135"),
        ("0, 2 - 4, 9", "02349"),
        ("9..12", "9abc"),
        ("1,10,11", "1ab"),
        ("23,57", "2357"),
        ("A..C", "abc"),
    ] {
        assert_eq!(text.parse::<Digits>().unwrap().to_string(), digits, "{text}");
    }
    for text in ["", "9..1", "1..", "1..99", "1.5", "-1"] {
        assert!(text.parse::<Digits>().is_err(), "{text}");
    }
    let mut rules = Rules::default();
    rules.digits = "1,2".parse().ok();
    assert!(Puzzle::parse("A+B=C", &rules).unwrap_err().message().contains("only 2 digits"));
    assert_eq!(texts(&Puzzle::parse("A+B=?", &rules).unwrap()), ["1+2=3", "2+1=3"]);
    rules.repeats = true;
    assert_eq!(texts(&Puzzle::parse("A+B=C", &rules).unwrap()), ["1+1=2"]);
    assert_eq!(count("alphametic:10,digits=0:AA>1"), 0);
}

#[test]
fn looser_rules_hold_for_the_solver_and_the_checker() {
    let zeros = puzzle("alphametic:10,leading-zeros:SEND+MORE=MONEY");
    assert_eq!(texts(&zeros).len(), 25);
    assert!(check(&zeros, "2817+0368=03185").is_correct());
    let repeats = puzzle("alphametic:10,repeats:AB*C=DE");
    assert_eq!(texts(&repeats).len(), 196);
    assert!(check(&repeats, "11*1=11").is_correct());
    assert_eq!(check(&repeats, "01*1=01").reason, Some(Reason::LeadingZero));
    assert!(alphametic::clashes(&repeats, "A=1 B=1").unwrap().letters.is_empty());
    let odd = puzzle("alphametic:10,digits=13579:A<B");
    assert_eq!(check(&odd, "1<2").reason, Some(Reason::BadDigit));
    assert_eq!(alphametic::clashes(&odd, "A=1 B=2").unwrap().letters, ["B"]);
}

#[test]
fn a_clue_is_a_condition() {
    let clued = puzzle("TWO+TWO=FOUR").with_clues("t: 9, W=2").unwrap();
    assert_eq!(clued.id(), puzzle("TWO+TWO=FOUR; T=9; W=2").id());
    assert_eq!(texts(&clued), ["928+928=1856; 9=9; 2=2"]);
    assert!(check(&clued, "O=8 F=1 U=5 R=6").is_correct());
    assert_eq!(check(&clued, "734+734=1468").reason, Some(Reason::WrongValue));
    assert_eq!(alphametic::clashes(&clued, "T=7").unwrap().message.unwrap(), "T is given as 9");
    assert_eq!(count("TO+GO=OUT; T=0"), 0);
    let high = Puzzle::parse("A+B=C", &base(16)).unwrap().with_clues("A=11, B=3").unwrap();
    assert_eq!(puzzle(&high.id()).clues().collect::<Vec<_>>(), [("A", 11), ("B", 3)]);
    assert_eq!(solve(&high).solutions[0].letters().last(), Some(("C", 14)));
}

#[test]
fn every_printed_form_reads_back() {
    for text in [
        "TWO+TWO=FOUR; prime(WO); F<W<O; T%2=0; T=8",
        "T=7; ?>W; TWO+TWO=FOUR; -T<0; O!=5",
        "TWO\n+ TWO\n----\nFOUR\n\neven(WO) # a comment\nT = 7 && W ≤ 3",
        "square(TEN); square(NET); TEN>NET",
        "AB+C=??=DE-1; 1<?<3",
        "-(AB%7)=-C; -AB%7=D; A*(B%3)=4",
        "AB\nx CD\n---\n??\n??\n---\n???\nA+B=C\nodd(AB)",
        "   AB\n-----\nC ) DE\n    ?\n    --\n    ??\n    ??\n    --\n     0\neven(C)\n; -A < -1",
    ] {
        let read = puzzle(text);
        let solutions = solve(&read).solutions;
        assert!(!solutions.is_empty(), "{text}");
        assert_eq!(puzzle(&read.id()).id(), read.id());
        assert_eq!(texts(&puzzle(&read.id())), texts(&read), "{text}");
        assert_eq!(count(&read.stacked()), solutions.len(), "{text}");
        for answer in [solutions[0].to_string(), solutions[0].stacked()] {
            let verdict = check(&read, &answer);
            assert!(verdict.is_correct(), "{answer}: {}", verdict.message);
        }
    }
    let stacked = "  T W O\n+ T W O\n-------\nF O U R\nprime(WO)\nF < W ≤ O\nT % 2 = 0";
    assert_eq!(puzzle("prime(WO); TWO+TWO=FOUR; F<W<=O; T%2=0").stacked(), stacked);
}

#[test]
fn an_answer_may_leave_out_conditions_but_not_break_them() {
    let teaser = puzzle("TWO+TWO=FOUR; odd(TWO); F<W; U<T");
    for answer in ["765+765=1530", "1530 = 765 + 765; 3<7", "odd(765) && 765+765=1530 && 1 \\lt 6"]
    {
        assert!(check(&teaser, answer).is_correct(), "{answer}");
    }
    let verdict = check(&teaser, "734+734=1468");
    assert_eq!(verdict.reason, Some(Reason::WrongValue));
    assert_eq!(verdict.message, "`odd(TWO)` does not hold: 734 is not odd");
    assert_eq!(check(&teaser, "765+765=1530; odd(867)").reason, Some(Reason::ConflictingDigits));
    assert_eq!(check(&teaser, "odd(765)").reason, Some(Reason::MissingLetter));
    assert_eq!(check(&puzzle("A%B<C"), "1%0<2").reason, Some(Reason::DivisionByZero));
    assert!(check(&puzzle("prime(AB)"), "13").is_correct());
    assert!(check(&puzzle("TO+GO=OUT; odd(OUT)"), "no solution").is_correct());
}

#[test]
fn values_are_exact_whole_and_in_rising_order() {
    assert_eq!(values(&asking("A+B=3", Asked::Value, "(A-2)/B")), "-2/3 -1/2 0");
    // The words of a question may start with 0.
    assert_eq!(values(&asking("TO+GO=OUT", Asked::Value, "UT")), "2");
    assert_eq!(values(&asking("A<0", Asked::Value, "A")), "");
    let mut options = SolveOptions::default();
    options.limit = Some(1);
    let twos = asking("TWO+TWO=FOUR", Asked::Value, "T");
    let report = alphametic::solve(&twos, &options, &Budget::default());
    assert_eq!((report.solutions.len(), report.found, report.values.unwrap().len()), (1, 7, 3));
}

#[test]
fn only_the_best_solutions_are_kept() {
    for method in [Method::Fast, Method::BruteForce] {
        for (text, asked, expression, best, count) in [
            ("TWO+TWO=FOUR", Asked::Maximize, "FOUR", "1876", 1),
            ("A<B<C", Asked::Minimize, "A-C", "-9", 8),
            ("A+B=9", Asked::Maximize, "A/B", "8", 1),
            ("A+B=9; B>0", Asked::Minimize, "-A/(B+6)", "-8/7", 1),
            ("alphametic:16:A<B", Asked::Maximize, "AB", "239", 1),
            ("A+B=9", Asked::Maximize, "A^30", "42391158275216203514294433201", 1),
        ] {
            let mut options = SolveOptions::default();
            options.method = method;
            options.limit = Some(2);
            let asks = puzzle(&asking(text, asked, expression).id());
            let report = alphametic::solve(&asks, &options, &Budget::default());
            assert_eq!(report.best.unwrap().to_string(), best, "{text}");
            assert_eq!(report.solutions.len(), count.min(2), "{text}");
            assert_eq!(texts(&asks).len(), count, "{text}");
        }
    }
    let none = solve(&asking("A<2", Asked::Maximize, "A/0"));
    assert_eq!((none.status, none.best), (Status::Impossible, None));
}

#[test]
fn a_stopped_search_claims_no_value() {
    let budget = Budget::default().with_stop(|| Some(Limit::Time));
    let mut options = SolveOptions::default();
    options.want = Some(Want::Count);
    for asked in [Asked::Value, Asked::Maximize] {
        let large = asking("ABCDE!=FGHIJ", asked, "(ABCDE^2+FGHIJ^3)%1000003");
        let report = alphametic::solve(&large, &options, &budget);
        assert_eq!(report.status, Status::Incomplete(Limit::Time));
        assert!(report.values.is_none() && report.best.is_none() && report.count.is_none());
        let huge = solve(&asking("A>7", asked, "A^(9^9)"));
        assert_eq!(huge.status, Status::Incomplete(Limit::Size));
        assert!(huge.values.is_none() && huge.best.is_none());
    }
}

#[test]
fn a_question_decides_which_answers_are_right() {
    let most = asking("TWO+TWO=FOUR", Asked::Maximize, "FOUR");
    assert!(check(&most, "938+938=1876").is_correct());
    assert!(check(&most, "938+938=1876\nAnswer: 1876").is_correct());
    assert_eq!(check(&most, "928+928=1856").reason, Some(Reason::WrongValue));
    assert!(!check(&most, "1876").is_correct());
    let hints = alphametic::hints(&most, "T=7", &Budget::default()).unwrap();
    assert_eq!(hints.texts.last().unwrap(), "Think again about T.");

    let teaser = asking("square(TEN); square(NET); TEN>NET", Asked::Value, "TEN-NET");
    let right =
        ["792", "<answer>792</answer>", r"So \boxed{792}.", "ten − net = 792", "T=9 E=6 N=1"];
    for answer in right {
        assert!(check(&teaser, answer).is_correct(), "{answer}");
    }
    let hedged = ["792 or 793", "793, 792", "791\n792", "792 793", "T=9 E=6 N=1\nAnswer: 793"];
    for answer in hedged.into_iter().chain(["793", "-792", "T=792", "no solution"]) {
        let verdict = check(&teaser, answer);
        assert!(!verdict.is_correct() && !verdict.is_attempt(), "{answer}");
    }
    assert!(check(&asking("A+B=3; A>B>0", Asked::Value, "-B/A"), r"-\frac{1}{2}").is_correct());
    let several = asking("TWO+TWO=FOUR", Asked::Value, "T");
    assert_eq!(check(&several, "9").reason, Some(Reason::WrongValue));
    assert!(check(&several, "938+938=1876").is_correct());
}

#[test]
fn a_stated_value_is_verified() {
    let send = asking("SEND+MORE=MONEY", Asked::Value, "S+E");
    let pairs = "S=9,E=5,N=6,D=7,M=1,O=0,R=8,Y=2";
    let leads =
        ["", "S=9, E=5, ", "9567+1085=10652, ", &format!("{pairs}\n"), &format!("{pairs} so ")];
    for lead in leads {
        for right in ["S+E=14", "S + E = 9 + 5 = 14.", "9+5=14", "14=S+E", "(S+E=14)", "s+e is 14"]
        {
            let verdict = check(&send, &format!("{lead}{right}"));
            assert!(verdict.is_correct(), "{lead}{right}: {}", verdict.message);
        }
        let wrong =
            ["S+E=15", "9+5=15", "8+6=14", "S+E=7+7=14", "S+E=10+5=14", "S+E=13=14", "S+E=-14"];
        let hedged =
            ["S+E=13, S+E=14", "S+E=14\nS+E=13", "S+E=13 or S+E=14", "N=4, S+E=14", "S+N=14"];
        for wrong in wrong.into_iter().chain(hedged) {
            assert!(!check(&send, &format!("{lead}{wrong}")).is_correct(), "{lead}{wrong}");
        }
    }
    assert!(check(&send, &format!("{pairs}\n14")).is_correct());
    assert_eq!(check(&send, &format!("{pairs}\n15")).message, "`S+E` is 14, not 15");
    assert_eq!(check(&send, "9567+1085=10653, S+E=14").reason, Some(Reason::WrongValue));
    assert_eq!(check(&send, "8+6=14").message, "no solution has S=8 and E=6");
    let teaser = asking("square(TEN); square(NET); TEN>NET", Asked::Value, "TEN-NET");
    assert!(check(&teaser, "961-169=792").is_correct());
    assert!(!check(&asking("TWO+TWO=FOUR", Asked::Value, "T+W"), "9+3=12").is_correct());
    assert!(check(&asking("A=2; B=4", Asked::Value, "A/B"), "A=2, A/B=2/4=1/2").is_correct());
    assert!(check(&asking("A=7; B=4", Asked::Value, "A%B*B"), "7%4*4=3*4=12").is_correct());
    assert!(!check(&asking("A=7; B=4", Asked::Value, "B*(A%B)"), "4*7%4=12").is_correct());

    let most = asking("alphametic:10,digits=12345:ABC>DE", Asked::Maximize, "ABC*DE");
    for right in ["431*52=22412", "431*52", "431 x 52 = 22,412", "431>52, ABC*DE=22412"] {
        assert!(check(&most, right).is_correct(), "{right}");
    }
    for wrong in ["431*52=22413", "531*42=22302", "531>42, 431*52=22412", "531*42, 431*52"] {
        assert!(!check(&most, wrong).is_correct(), "{wrong}");
    }
    for alone in ["22412", "ABC*DE=22412"] {
        assert!(check(&most, alone).message.ends_with("give the digits too"), "{alone}");
    }
    // Digits that fit the puzzle are not tried again as the expression.
    let turned = asking("AB+CD=47; A<C", Asked::Value, "CD+AB");
    assert!(!check(&turned, "35+12=47").is_correct());
    assert!(check(&turned, "12+35=47, 35+12=47").is_correct());

    let hex = asking("alphametic:16:TO+GO=OUT", Asked::Value, "OUT");
    assert_eq!(check(&hex, "OUT=102").message, "`OUT` is not 102: values are in base 10");
    assert!(check(&hex, "T=2, O=1, G=14, U=0, OUT=258").is_correct());
}

#[test]
fn a_clue_past_nine_has_one_meaning() {
    for text in ["TWO+TWO=FOUR; T=10", "TWO+TWO=FOUR; 11=T"] {
        let error = Puzzle::parse(text, &base(12)).unwrap_err();
        assert!(error.message().contains("two places") && error.remedies().len() == 1, "{text}");
    }
    assert_eq!(texts(&Puzzle::parse("A+B=10; A=5", &base(12)).unwrap()), ["5+7=10; 5=5"]);
    let clued = Puzzle::parse("TWO+TWO=FOUR", &base(12)).unwrap().with_clues("T=10").unwrap();
    assert_eq!(clued.conditions(), ["T is the digit 10."]);
    assert!(solve(&clued).solutions[0].beside_letters().ends_with("a = 10"));
    // An id is taken at its word.
    assert_eq!(count("alphametic:12:A=10"), 0);
    assert_eq!(puzzle("alphametic:10:A+А=B").letters().count(), 3);
}

#[test]
fn slips_in_conditions_are_named() {
    assert_eq!(puzzle("TWO+TWO=FOUR; Z=3; T=A").stray_letters(), ["Z", "A"]);
    for text in ["TWO+TWO=FOUR; T=7", "A+B=C=7", "A=1; B=2", "A<B; B=2"] {
        assert!(puzzle(text).stray_letters().is_empty(), "{text}");
    }
    for above in ["T>7", "T=7", "prime(WO)\nT>7"] {
        let text = format!("{above}\n  TWO\n+ TWO\n-----\n FOUR");
        assert_eq!(fault(&text), "a condition goes under a stacked puzzle");
    }
    let slips = [
        ("TWO is odd", "`odd(TWO)`"),
        ("TWO mod 7 = 3", "`%`"),
        ("T=>8", "`>=`"),
        ("T=<8", "`<=`"),
    ];
    for (slip, advice) in slips {
        assert!(fault(&format!("TWO+TWO=FOUR; {slip}")).contains(advice), "{slip}");
    }
}

#[test]
fn ids_and_prompts_spell_out_every_rule() {
    let id = "alphametic:10,27,digits=12345,leading-zeros,repeats,minimize=A%B:A<=B<?;square(AB)";
    assert_eq!(puzzle(id).id(), id);
    let prompt = puzzle(id).prompt(false);
    for says in ["from 1 to 5", "may share", "may start with 0", "square(n)", "remainder", "small"]
    {
        assert!(prompt.contains(says), "{says}: {prompt}");
    }
    let prompt = asking("TO+GO=OUT", Asked::Value, "OUT").prompt(false);
    assert!(prompt.contains("Find the value of OUT. Give that value"), "{prompt}");
}

#[test]
fn a_clue_is_not_taken_for_an_equation_that_looks_like_it() {
    let mut rules = Rules::default();
    rules.repeats = true;
    let puzzle = Puzzle::parse("TWO+TWO=FOUR; Z=3; T=A", &rules).unwrap();
    for solution in solve(&puzzle).solutions {
        assert!(check(&puzzle, &solution.stacked()).is_correct(), "{solution}");
        assert!(check(&puzzle, &solution.to_string()).is_correct(), "{solution}");
    }
    assert!(!check(&puzzle, "500+500=1000; 5=5; 4=4").is_correct());
}

#[test]
fn a_chain_may_stand_beside_other_equations() {
    let chained = puzzle("A+B=??=CD; A+A=E");
    for answer in ["4+6=10=10; 4+4=8", "4+6=10; 10=10; 4+4=8"] {
        assert!(check(&chained, answer).is_correct(), "{answer}");
    }
    for answer in ["4+6=10=10", "4+6=10=10; 4+4=9", "4+6=10=10; 3+3=6"] {
        assert!(!check(&chained, answer).is_correct(), "{answer}");
    }
}
