//! Kruskal's and Prim's working, and its marker against a list of every order that they allow.

use std::collections::BTreeSet;

use riddlekit::Budget;
use riddlekit::network::{self, Method, Puzzle, Reason, SolveOptions, Verdict, Working};

use crate::{Link, component_count, components, dice, letter, read, tied};

const SIX: &str = "network:AB19,AC5,AD45,AE10,AF22,BC30,BE28,BF14,CE27,CF29,EF48";

/// Each route by its index, and whether it is taken.
type Order = Vec<(usize, bool)>;

fn by(puzzle: &Puzzle, method: Method, start: Option<String>) -> Puzzle {
    let mut options = puzzle.options().clone();
    options.method = Some(method);
    options.start = start;
    puzzle.with_options(options).unwrap()
}

fn six(terms: &str) -> Puzzle {
    Puzzle::from_id(&format!("{SIX}{terms}")).unwrap()
}

fn work(puzzle: &Puzzle) -> Working {
    network::working(puzzle, &Budget::default()).unwrap()
}

fn mark(puzzle: &Puzzle, answer: &str) -> Verdict {
    network::check(puzzle.network(), answer, puzzle.options(), &Budget::default()).unwrap()
}

/// Goes every way through the ties, with each rejection written and left out.
struct Enumeration<'a> {
    places: usize,
    links: &'a [Link],
    clusters: usize,
    orders: BTreeSet<Order>,
}

impl Enumeration<'_> {
    /// `reached` has the places of Prim's trees. For Kruskal it has all.
    fn go_on(&mut self, written: Order, done: Vec<usize>, reached: Vec<usize>) {
        let tree: Vec<Link> =
            written.iter().filter(|step| step.1).map(|step| self.links[step.0]).collect();
        let left = component_count(self.places, self.links).max(self.clusters);
        let is_whole = component_count(self.places, &tree) == left;
        if is_whole {
            self.orders.insert(written.clone());
        }
        let is_in_view = |at: &usize| {
            let (from, to, _) = self.links[*at];
            !done.contains(at) && (reached.contains(&from) || reached.contains(&to))
        };
        let in_view: Vec<usize> = (0..self.links.len()).filter(is_in_view).collect();
        let Some(least) = in_view.iter().map(|&at| self.links[at].2).min() else {
            for start in (0..self.places).filter(|place| !reached.contains(place)) {
                self.go_on(written.clone(), done.clone(), [&reached[..], &[start]].concat());
            }
            return;
        };
        let parts = components(self.places, &tree);
        for at in in_view {
            let (from, to, cost) = self.links[at];
            if cost > least {
                continue;
            }
            let is_taken = parts[from] != parts[to] && !is_whole;
            let done = [&done[..], &[at]].concat();
            if !is_taken {
                self.go_on(written.clone(), done.clone(), reached.clone());
            }
            let written = [&written[..], &[(at, is_taken)]].concat();
            self.go_on(written, done, [&reached[..], &[from, to]].concat());
        }
    }
}

/// An order with one slip in it, which may happen to be allowed too.
fn altered(order: &Order, links: usize, below: &mut impl FnMut(usize) -> usize) -> Order {
    let mut order = order.clone();
    let (at, other) = (below(order.len()), below(order.len()));
    match below(5) {
        0 => order.swap(at, other),
        1 => order[at].1 ^= true,
        2 => _ = order.remove(at),
        3 => order[at].0 = below(links),
        _ => order.insert(at, (below(links), false)),
    }
    order
}

#[test]
fn the_marker_agrees_with_a_list_of_all_orders() {
    let mut verdicts = [0; 2];
    for seed in 0..300 {
        let (puzzle, places, links) = tied(seed, 5, 6);
        let clusters = puzzle.options().clusters.unwrap_or(1);
        let mut below = dice(seed);
        let start = below(places);
        let (puzzle, reached) = match seed % 3 {
            1 if clusters == 1 => (by(&puzzle, Method::Prim, None), vec![]),
            2 if clusters == 1 => {
                (by(&puzzle, Method::Prim, Some(letter(start).into())), vec![start])
            }
            _ => (by(&puzzle, Method::Kruskal, None), (0..places).collect()),
        };
        let mut all = Enumeration { places, links: &links, clusters, orders: BTreeSet::new() };
        all.go_on(Vec::new(), Vec::new(), reached);
        let orders = all.orders;

        let own = work(&puzzle);
        let index = |step: network::Step| {
            let names = |link: &Link| [link.0, link.1].map(|place| letter(place).to_string());
            let is_it =
                |link: &Link| step.ends().iter().all(|end| names(link).contains(&end.to_string()));
            (links.iter().position(is_it).unwrap(), step.is_accepted())
        };
        assert!(orders.contains(&own.steps().map(index).collect::<Order>()), "{own:?}");

        let sample = orders.iter().filter(|order| !order.is_empty()).step_by(orders.len() / 30 + 1);
        for right in sample {
            let slips = [(); 4].map(|()| altered(right, links.len(), &mut below));
            for order in slips.iter().chain([right]).filter(|order| !order.is_empty()) {
                let step = |&(at, is_taken): &(usize, bool)| {
                    let (from, to, _) = links[at];
                    format!(
                        "{}{}{}",
                        if is_taken { "" } else { "reject " },
                        letter(from),
                        letter(to)
                    )
                };
                let answer = order.iter().map(step).collect::<Vec<_>>().join(", ");
                let verdict = mark(&puzzle, &answer);
                let context = format!("{} {answer}: {}", puzzle.id(), verdict.message);
                assert_eq!(verdict.is_correct(), orders.contains(order), "{context}");
                verdicts[usize::from(verdict.is_correct())] += 1;
                if !verdict.is_correct() {
                    let shared =
                        |other: &Order| order.iter().zip(other).take_while(|(a, b)| a == b).count();
                    assert_eq!(verdict.reason, Some(Reason::WrongOrder), "{context}");
                    assert_eq!(
                        verdict.step,
                        orders.iter().map(|other| shared(other) + 1).max(),
                        "{context}"
                    );
                }
            }
        }
    }
    assert!(verdicts.iter().all(|&count| count > 2000), "{verdicts:?}");
}

#[test]
fn a_working_is_set_out_as_a_mark_scheme_has_it() {
    let kruskal = work(&six(""));
    assert_eq!(
        kruskal.to_string(),
        "AC (5), AE (10), BF (14), AB (19), reject AF (22), reject CE (27), reject BE (28), \
         reject CF (29), reject BC (30), AD (45)"
    );
    let cycles: Vec<_> = kruskal.steps().filter_map(|step| Some(step.cycle()?.concat())).collect();
    assert_eq!(cycles, ["ABFA", "CAEC", "BAEB", "CABFC", "BACB"]);
    let prim = work(&six(":method=prim,start=C"));
    assert_eq!(prim.to_string(), "CA (5), AE (10), AB (19), BF (14), AD (45)");
    assert_eq!(prim.tree().to_string(), kruskal.tree().to_string());
}

#[test]
fn prim_numbers_columns_and_strikes_out_rows() {
    let working = work(&Puzzle::from_id("network:AB4,AC1,BC12:method=prim,start=B").unwrap());
    let lines = [
        "     2    1    3",
        "     A    B    C",
        "A ───────(4)── 1",
        "B ── 4 ────── 12",
        "C ──(1)─ 12 ─────",
    ];
    let matrix = working.matrix().unwrap();
    assert_eq!(matrix.to_string(), lines.join("\n"));
    assert_eq!(matrix.order, [(1, None), (0, Some(1)), (2, Some(0))]);
    assert!(work(&six("")).matrix().is_err());
}

#[test]
fn a_working_is_read_as_pupils_write_it() {
    let answers = [
        "AC, AE, BF, AB, not AF, not CE, AD",
        "ac ae bf ab reject af ad",
        "AC AE BF AB (not AF) (not CE, BE) AD",
        "AC, AE, BF, AB, reject (AF, CE, BE), AD. Total 93",
        "AC, AE, BF, AB, reject AF and CE, AD",
        "AC✓ AE✓ BF✓ AB✓ AF✗ CE✗ AD✓",
        "✔️ AC ✔️ AE ✔️ BF ✔️ AB ❌ AF ✔️ AD",
        "AC, AE, BF, AB, AF x, CE ×, AD",
        "AC AE BF AB AF ✗ AD",
        "AC, AE, BF, AB, ~~AF~~, ~~CE (27)~~, AD",
        "AC 5 yes\nAE 10 yes\nBF 14 yes\nAB 19 yes\nAF 22 no\nAD 45 yes",
        "AC,5,accept\nAE,10,accept\nBF,14,accept\nAB,19,accept\nAF,22,reject\nAD,45,accept",
        "Add AC, add AE, add BF, add AB, do not add AF, don't add CE, then add AD.",
        "AC, AE, BF, AB, AF (cycle), CE (forms a cycle), BE (reject), AD",
        "AC, AE, BF, AB, reject AF (22) as it closes the cycle A–B–F–A, reject CE (cycle A, C, E), AD",
        "AC, AE, BF, AB, AF makes a loop with AB and BF, AD",
        "1. A-C (5): no cycle, add\n2. A-E (10): add\n3. B-F (14): add\n4. A-B (19): add\n\
         5. A-F (22): would form a cycle, so reject it\n6. A-D (45): add",
        "| Step | Edge | Weight | Decision |\n|---|---|---|---|\n| 1 | AC | 5 | accept |\n| 2 | AE | 10 | accept |\n\
         | 3 | BF | 14 | accept |\n| 4 | AB | 19 | accept |\n| 5 | AF | 22 | reject |\n| 6 | AD | 45 | accept |",
        "Kruskal's algorithm: (A,C), (A,E), (B,F), (A,B), reject (A,F), (A,D)",
        "AC, AE, BF, AB\nRejected: AF, CE, BE\nAD",
        "AC, AE, BF, AB, reject AF, AD, reject EF",
        "AC, AE, BF, AB, reject AF, AD\nTree: AB, AC, AD, AE, BF\nTotal = 5 + 10 + 14 + 19 + 45 = 93",
        r"<answer>$AC \checkmark, AE \checkmark, BF \checkmark, AB \checkmark, AF \times, AD \checkmark$</answer>",
        r#"{"working":[["A","C"],["A","E"],["B","F"],["A","B"],{"from":"A","to":"F","accepted":false},["A","D"]]}"#,
    ];
    for answer in answers {
        let verdict = mark(&six(":method=kruskal"), answer);
        assert!(verdict.is_correct(), "{answer}: {}", verdict.message);
        // Where only the tree is asked for, the working gives it.
        assert!(mark(&six(""), answer).is_correct(), "{answer}");
    }
    for answer in ["Start at C: CA, AE, AB, BF, AD", "Prim from C. C→A, A→E, A→B, B→F, A→D"]
    {
        assert!(mark(&six(":method=prim,start=C"), answer).is_correct(), "{answer}");
    }
}

#[test]
fn the_first_wrong_step_is_named() {
    let cases = [
        (
            "kruskal",
            "AC, BF, AE, AB, AD",
            "its tree is right, but step 2 takes B–F (14), though A–E (10) is cheaper and closes no cycle",
        ),
        (
            "kruskal",
            "AC, AE, BF, AB, AF, AD",
            "step 5 takes A–F (22), which closes the cycle A–B–F–A",
        ),
        (
            "kruskal",
            "AC, AE, BF, not AB, AF, AD",
            "step 4 rejects A–B (19), which closes no cycle at that point",
        ),
        (
            "kruskal",
            "AC, AE, BF, AB, AD, not AF",
            "its tree is right, but step 6 rejects A–F (22), whose place in the working is before A–D (45)",
        ),
        ("kruskal", "AC, AE, BF, AB", "it stops too soon: step 5 could take A–D (45)"),
        (
            "prim",
            "AC, AE, BF, AB, AD",
            "its tree is right, but step 3 takes B–F (14), which does not touch the tree so far: take A–B (19) next",
        ),
        (
            "prim,start=C",
            "Start at A: AC, AE, AB, BF, AD",
            "its tree is right, but it starts at A, not at C",
        ),
    ];
    for (method, answer, message) in cases {
        let verdict = mark(&six(&format!(":method={method}")), answer);
        assert_eq!((verdict.reason, &*verdict.message), (Some(Reason::WrongOrder), message));
    }
    let false_cost = mark(&six(":method=kruskal"), "AC, AE, BF, AB, reject AF (23), AD");
    assert_eq!(false_cost.reason, Some(Reason::WrongTotal));
}

#[test]
fn a_place_may_be_named_like_a_decision() {
    let network = read("X No 1\nNo Add 2\nX Add 3\nAdd ✓ 4");
    let puzzle = by(&Puzzle::new(network, SolveOptions::default()).unwrap(), Method::Kruskal, None);
    assert!(mark(&puzzle, &work(&puzzle).to_string()).is_correct());
    assert!(mark(&puzzle, "x-no, no-add, x-add ✗, add-✓").is_correct());
}

#[test]
fn an_id_keeps_its_method_and_asks_for_it() {
    let puzzle = six(":method=prim,start=C");
    assert_eq!(puzzle.id(), format!("{SIX}:method=prim,start=C"));
    assert!(puzzle.prompt(false).contains("Use Prim's algorithm from C"));
    for terms in [":start=A", ":method=prim,start=Z", ":method=prim,clusters=2", ":method=fast"] {
        assert!(Puzzle::from_id(&format!("{SIX}{terms}")).is_err(), "{terms}");
    }
}

#[test]
fn a_picture_has_a_panel_for_each_step_and_names_stay_text() {
    let puzzle =
        Puzzle::new(read("<a> B 1\nB C 2\n<a> C 3\nC D 4"), SolveOptions::default()).unwrap();
    let prim = work(&by(&puzzle, Method::Prim, None));
    for svg in [work(&puzzle).svg().unwrap(), prim.matrix().unwrap().svg()] {
        assert_eq!(svg.matches("class=\"panel\"").count(), 4);
        assert!(!svg.contains("<a>"));
    }
}

const EXAM: &str = "network:AB7,AC9,AD16,BC11,BD14,CD20,DE18";

fn exam(terms: &str) -> Puzzle {
    Puzzle::from_id(&format!("{EXAM}:method={terms}")).unwrap()
}

#[test]
fn lists_tables_and_remarks_around_the_steps_are_passed_over() {
    let by_kruskal = [
        "AB, AC, reject BC, BD, reject AD, DE\nFinal answer: AB, BD, DE, AC",
        "Sorted: AB 7, AC 9, BC 11, BD 14, AD 16, DE 18, CD 20\nAB, AC, reject BC, BD, reject AD, DE",
        "Order of arcs: AB(7) AC(9) BC(11) BD(14) AD(16) DE(18) CD(20)\nSelected: AB, AC, BD, DE\nTotal 48",
        "| Edge | Weight | Accept? |\n|-|-|-|\n|AB|7|Yes|\n|AC|9|Yes|\n|BC|11|No|\n|BD|14|Yes|\n|DE|18|Yes|",
        "|Edge|Forms cycle?|Running total|\n|AB|No|7|\n|AC|No|16|\n|BC|Yes|16|\n|BD|No|30|\n|DE|No|48|",
        "from,to,cost,add\nA,B,7,y\nA,C,9,y\nB,C,11,n\nB,D,14,y\nD,E,18,y",
        "AB\tAC\tBC\tBD\tAD\tDE\n7\t9\t11\t14\t16\t18\n✓\t✓\t✗\t✓\t✗\t✓",
        "AB, AC, reject BC because A, B and C are joined, BD, DE",
        "AB, AC, BC (B and C already connected), BD, reject AD, DE",
        "AB 7 (total 7), AC 9 (total 16), BD 14 (total 30), DE 18 (total 48)",
        "I chose AB, AC, BD and DE, and the tree is complete with no cycles.",
        "AB, AC, BD, DE and reject the rest, as any more would make a cycle. No more edges are needed.",
        "(a) AB, AC, BD, DE (b) 48 thousand pounds",
        "AB, AC, leave out BC, BD, AD not needed, DE",
        "AB Y / AC Y / BC N / BD Y / AD(R) / DE Y",
        "AB AC (BC) BD (AD) DE",
        "AB, AC, \\cancel{BC}, BD, A\u{336}D\u{336}, DE",
        "AB7 AC9 BCx BD14 DE18",
        "1 AB, 2 AC, 3 BC x, 4 BD, 5 DE",
        "1 AB 2 AC 3 BC x 4 BD 5 DE",
        "Step 1: consider AB (7). It does not form a cycle, so add AB.\nStep 2: add AC (9).\n\
         Step 3: BC (11) would be a loop, so we reject BC.\nStep 4: add BD.\nStep 5: add DE. We have 4 edges.",
        "A B 7\nA C 9\nB C 11 reject\nB D 14\nD E 18",
        "AB, AC, BD, DE = 48",
    ];
    let by_prim = [
        "DB, BA, AC, DE\nAnswer: AB, AC, BD, DE",
        "Start at D. Options: DA 16, DB 14, DC 20, DE 18. Choose DB.\nOptions: BA 7, BC 11, DE 18. Choose BA.\n\
         Options: AC 9, BC 11. Choose AC.\nChoose DE.",
        "DB (add B), BA (add A), AC (add C), DE (add E)",
        "|Step|Tree|Edge|Weight|\n|1|{D}|DB|14|\n|2|{D, B}|BA|7|\n|3|{D, B, A}|AC|9|\n|4|{D, B, A, C}|DE|18|",
        "D, B, A, C, E",
        "A3 B2 C4 D1 E5\nDB BA AC DE",
        "Order of vertices: D → B → A → C → E. Arcs: DB, BA, AC, DE",
    ];
    for (terms, answers) in [("kruskal", &by_kruskal[..]), ("prim,start=D", &by_prim)] {
        for answer in answers {
            let verdict = mark(&exam(terms), answer);
            assert!(verdict.is_correct(), "{answer}: {}", verdict.message);
        }
    }
    let numbered =
        Puzzle::from_id("network:1-2=7,1-3=9,2-3=11,2-4=14,4-5=18:method=kruskal").unwrap();
    for answer in ["1. 1-2\n2. 1-3\n3. reject 2-3\n4. 2-4\n5. 4-5", "1 2 7\n1 3 9\n2 4 14\n4 5 18"]
    {
        assert!(mark(&numbered, answer).is_correct(), "{answer}");
    }
}

#[test]
fn no_slip_hides_among_remarks() {
    let cases = [
        ("kruskal", "Working: AC, AB, DE, BD\nFinal answer: AB, AC, BD, DE", "passed_over"),
        ("kruskal", "AB, AC, add BC (cycle), BD, DE", "took_cycle"),
        ("kruskal", "AB, AC, BC ✓ (cycle), BD, DE", "took_cycle"),
        ("kruskal", "AB, AC, BD, DE\n\nThen add CD to finish the tree.", "took_cycle"),
        ("kruskal", "AB, AC, BD, DE\nRejected: BC, AD", "wrong_rejection"),
        ("kruskal", "AB, AC, BD, DE or AB, AC, AD, DE", "extra_step"),
        ("kruskal", "AB, AC, BD, not DE", "wrong_rejection"),
        ("prim,start=D", "Order of vertices: D, A, B, C, E. Arcs: DB, BA, AC, DE", "wrong_visits"),
        ("prim,start=D", "From A: DB, BA, AC, DE", "wrong_start"),
        ("prim,start=D", "AB, AC, BD, DE", "wrong_start"),
        ("prim,start=D", "D, A, B, C, E", "passed_over"),
    ];
    for (terms, answer, slip) in cases {
        assert_eq!(mark(&exam(terms), answer).slip, Some(slip), "{answer}");
    }
    for (answer, reason) in [
        ("AB (total 8), AC, BD, DE", Reason::WrongTotal),
        ("AB, AC, BD, DE. The weight is 47.", Reason::WrongTotal),
        ("AB, AC, BD, DE, DZ", Reason::UnknownPlace),
        ("Kruskal's algorithm", Reason::Unreadable),
    ] {
        assert_eq!(mark(&exam("kruskal"), answer).reason, Some(reason), "{answer}");
    }
}
