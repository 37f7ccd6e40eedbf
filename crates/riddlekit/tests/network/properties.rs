//! The solver against an independent Prim, on seeded networks and points.

use riddlekit::network::{self, Network, ReadError, ReadOptions, Reason, SolveOptions};
use riddlekit::{Budget, Limit};

use crate::{cheapest, dice, edges, pair, read, tree};

type Matrix = Vec<Vec<Option<f64>>>;

/// The pairs of a cheapest forest.
fn prim(costs: &Matrix) -> Vec<(usize, usize)> {
    let (mut best, mut chosen) = (vec![(f64::INFINITY, usize::MAX); costs.len()], Vec::new());
    let mut outside: Vec<usize> = (0..costs.len()).collect();
    while let Some(at) =
        (0..outside.len()).min_by(|&a, &b| best[outside[a]].0.total_cmp(&best[outside[b]].0))
    {
        let place = outside.remove(at);
        chosen.extend((best[place].1 != usize::MAX).then_some((best[place].1, place)));
        for &other in &outside {
            if let Some(cost) = costs[place][other].filter(|&cost| cost < best[other].0) {
                best[other] = (cost, place);
            }
        }
    }
    chosen
}

fn total(costs: &Matrix) -> (usize, f64) {
    let pairs = prim(costs);
    (pairs.len(), pairs.iter().map(|&(a, b)| costs[a][b].unwrap()).sum())
}

fn with(costs: &Matrix, a: usize, b: usize, cost: Option<f64>) -> Matrix {
    let mut costs = costs.clone();
    (costs[a][b], costs[b][a]) = (cost, cost);
    costs
}

/// A network with ties, loops, parallel routes and several parts; or points, many of them alike. The
/// matrix has the best costs, negated if the dearest tree is wanted.
fn random(seed: u64, most: usize, options: &mut SolveOptions) -> (Network, Matrix) {
    let mut below = dice(seed);
    let (size, spread) = (2 + below(most), [3, 20, 100_000][below(3)]);
    options.max = below(4) == 0;
    let (sign, mut costs) = (if options.max { -1.0 } else { 1.0 }, vec![vec![None; size]; size]);
    let mut text = String::new();
    if seed.is_multiple_of(2) {
        for index in 0..size + below(3 * size) {
            let (a, b, cost) = (
                if index < size { index } else { below(size) },
                below(size),
                (below(spread) as f64 - 2.0) / 4.0,
            );
            text += &format!("p{a} p{b} {cost}\n");
            let best = costs[a][b].map_or(sign * cost, |old: f64| old.min(sign * cost));
            (costs[a][b], costs[b][a]) = (Some(best), Some(best));
        }
    } else {
        let depth = [1, spread][below(2)];
        let points: Vec<[f64; 3]> =
            (0..size).map(|_| [spread, spread, depth].map(|it| below(it) as f64)).collect();
        text = points.iter().enumerate().fold("name,x,y,z\n".into(), |text, (at, [x, y, z])| {
            text + &format!("p{at},{x},{y},{z}\n")
        });
        let distance = |a: &[f64; 3], b: &[f64; 3]| {
            (0..3).map(|it| (a[it] - b[it]).powi(2)).sum::<f64>().sqrt()
        };
        costs = points
            .iter()
            .map(|a| points.iter().map(|b| Some(sign * distance(a, b))).collect())
            .collect();
    }
    (read(&text), costs)
}

fn number(name: &str) -> usize {
    name[1..].parse().unwrap()
}

fn named((a, b): (usize, usize)) -> (String, String) {
    pair(format!("p{a}"), format!("p{b}"))
}

fn is_near(a: f64, b: f64) -> bool {
    (a - b).abs() <= 1e-9 * a.abs().max(1.0)
}

#[test]
fn totals_match_prim_under_every_option() {
    const FORCED: f64 = -1e9;
    for seed in 0..500 {
        let (mut options, mut below) = (SolveOptions::default(), dice(!seed));
        let (network, costs) = random(seed, if seed % 5 == 0 { 400 } else { 30 }, &mut options);
        let mut altered = costs.clone();
        for (a, b) in prim(&costs).into_iter().take(below(4)) {
            altered = with(&altered, a, b, None);
            options.forbid.push(named((a, b)));
        }
        let (a, b) = (below(costs.len()), below(costs.len()));
        if a != b && altered[a][b].is_some() {
            altered = with(&altered, a, b, Some(FORCED));
            options.require.push(named((b, a)));
        }
        let mut pairs = prim(&altered);
        pairs.sort_by(|&(a, b), &(c, d)| altered[a][b].unwrap().total_cmp(&altered[c][d].unwrap()));
        if below(3) == 0 && pairs.len() > 1 {
            pairs.truncate(1 + below(pairs.len()));
            options.clusters = Some(costs.len() - pairs.len());
        }
        let (found, wanted) = (
            tree(&network, &options).unwrap(),
            pairs.iter().map(|&(a, b)| costs[a][b].unwrap()).sum::<f64>(),
        );
        assert_eq!(found.edges().len(), pairs.len(), "{seed}");
        assert!(
            is_near(found.total().to_f64(), if options.max { -wanted } else { wanted }),
            "{seed}"
        );
    }
}

#[test]
fn explanations_match_solving_again() {
    for seed in 0..300 {
        let mut options = SolveOptions::default();
        let (network, costs) = random(seed, 14, &mut options);
        let (explanation, (size, best), mut is_tied) = (
            network::explain(&network, &options, &Budget::default()).unwrap(),
            total(&costs),
            false,
        );
        for route in explanation.chosen() {
            let (count, without) =
                total(&with(&costs, number(route.edge.from), number(route.edge.to), None));
            assert_eq!(route.replacement.is_some(), count == size, "{seed}");
            assert!(
                route.margin.is_none_or(|margin| is_near(without, best + margin.to_f64())),
                "{seed}"
            );
            is_tied |= count == size && is_near(without, best);
        }
        assert_eq!(explanation.is_unique(), Some(!is_tied), "{seed}");
        for route in explanation.rejected() {
            let worst = route
                .cycle
                .windows(2)
                .map(|it| costs[number(it[0])][number(it[1])].unwrap())
                .reduce(f64::max)
                .unwrap();
            assert_eq!(
                [route.cycle[0], route.cycle[route.cycle.len() - 1]],
                [route.edge.from, route.edge.to]
            );
            assert!(worst <= costs[number(route.edge.from)][number(route.edge.to)].unwrap());
            assert_eq!(worst.abs(), route.rival.unwrap().cost.to_f64().abs());
        }
    }
}

#[test]
fn swaps_lead_any_spanning_tree_to_a_best_one() {
    for seed in 0..300 {
        let (mut options, mut below) = (SolveOptions::default(), dice(!seed));
        let (network, costs) = random(seed, 14, &mut options);
        let shuffled = costs
            .iter()
            .map(|row| row.iter().map(|cost| cost.map(|_| below(99) as f64)).collect())
            .collect();
        let mut routes: Vec<_> = prim(&shuffled).into_iter().map(named).collect();
        for round in 0.. {
            let answer: String = routes.iter().map(|(a, b)| format!("{a}-{b}\n")).collect();
            let verdict = network::check(&network, &answer, &options, &Budget::default()).unwrap();
            assert_eq!(
                verdict.is_correct(),
                is_near(
                    verdict.total.clone().unwrap().to_f64() * if options.max { -1.0 } else { 1.0 },
                    total(&costs).1
                ),
                "{seed}"
            );
            let Some((a, b)) = verdict.remove else { break };
            assert!(verdict.reason == Some(Reason::NotBest) && round < 200, "{seed}");
            routes.retain(|route| *route != pair(&a, &b) && *route != pair(&b, &a));
            routes.extend(verdict.add);
        }
    }
}

/// Large enough for several waves of reading and several rounds of choosing.
#[test]
fn neither_the_order_of_lines_nor_the_threads_change_the_tree() {
    let (mut below, size) = (dice(1), 30_000);
    let name = |place: usize| {
        if place.is_multiple_of(3) {
            format!("\"a long name, {place}\"")
        } else {
            format!("n{place}")
        }
    };
    let routes: Vec<_> = (0..200_000).map(|_| (below(size), below(size), below(50))).collect();
    let ahead: String =
        routes.iter().map(|&(a, b, cost)| format!("{},{},{cost}\n", name(a), name(b))).collect();
    let back: String = routes
        .iter()
        .rev()
        .map(|&(a, b, cost)| format!("{} {} {cost}\r\n", name(b), name(a)))
        .collect();
    let on = |threads, text: &str| {
        rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap()
            .install(|| cheapest(text))
    };
    let found = on(1, &ahead);
    assert!(edges(&found) == edges(&on(3, &back)));
    let verdict = network::check(
        &read(&ahead),
        &serde_json::json!(found.edges().map(|it| [it.from, it.to]).collect::<Vec<_>>())
            .to_string(),
        &SolveOptions::default(),
        &Budget::default(),
    );
    assert!(verdict.unwrap().is_correct());
    let stopped = Network::parse(
        &ahead,
        &ReadOptions::default(),
        &Budget::default().with_memory(ahead.len() as u64 + 100_000),
    );
    assert_eq!(stopped.unwrap_err(), ReadError::Stopped(Limit::Memory));
}

#[test]
fn places_on_earth_match_prim() {
    let mut below = dice(5);
    let places: Vec<[f64; 2]> =
        (0..500).map(|_| [below(181) as f64 - 90.0, below(361) as f64 - 180.0]).collect();
    let text = places
        .iter()
        .fold("lat,lon\n".to_owned(), |text, [north, east]| text + &format!("{north},{east}\n"));
    let unit = |it: &[f64; 2]| it.map(f64::to_radians).map(f64::sin_cos);
    let vectors: Vec<_> =
        places.iter().map(unit).map(|[(z, r), (y, x)]| [r * x, r * y, z]).collect();
    let arc = |a: &[f64; 3], b: &[f64; 3]| {
        2.0 * 6371.0088
            * ((0..3).map(|it| (a[it] - b[it]).powi(2)).sum::<f64>().sqrt() / 2.0).min(1.0).asin()
    };
    let costs = vectors.iter().map(|a| vectors.iter().map(|b| Some(arc(a, b))).collect()).collect();
    assert!(is_near(cheapest(&text).total().to_f64(), total(&costs).1));
}

#[test]
fn clusters_are_checked_and_explained_as_trying_every_set_of_routes_does() {
    for seed in 0..60 {
        let mut below = dice(seed);
        let ends = (0..5).flat_map(|from| (from + 1..5).map(move |to| (from, to)));
        let routes: Vec<_> = ends.map(|(from, to)| (from, to, 1 + below(9) as i64)).collect();
        let routes = &routes[..4 + below(4)];
        let network = Network::from_routes(routes.iter().copied(), &Budget::default()).unwrap();
        let mut options = SolveOptions::default();
        options.clusters = Some(2 + below(3));
        options.max = seed % 2 == 0;
        let best = tree(&network, &options).unwrap();

        let mut best_sets = 0;
        for set in 1..1_u32 << routes.len() {
            let chosen = || {
                (0..routes.len()).filter(|index| set >> index & 1 == 1).map(|index| routes[index])
            };
            let mut costs = vec![vec![None; 5]; 5];
            chosen().for_each(|(from, to, cost)| costs = with(&costs, from, to, Some(cost as f64)));
            let is_best = chosen().count() == best.edges().len()
                && total(&costs) == (chosen().count(), best.total().to_f64());
            let answer: Vec<_> = chosen().map(|(from, to, _)| format!("[{from},{to}]")).collect();
            let answer = format!("[{}]", answer.join(","));
            let verdict = network::check(&network, &answer, &options, &Budget::default()).unwrap();
            assert_eq!(verdict.is_correct(), is_best, "{seed}: {answer}: {}", verdict.message);
            best_sets += usize::from(is_best);
        }
        let explanation = network::explain(&network, &options, &Budget::default()).unwrap();
        assert_eq!(explanation.is_unique(), Some(best_sets == 1), "{seed}");
        assert_eq!(explanation.rejected().count(), routes.len() - best.edges().len(), "{seed}");
    }
}

#[test]
fn names_that_start_alike_are_put_in_order() {
    let mut below = dice(2);
    let mut name = || match below(3) {
        0 => format!("The station at the corner of {} and {}", below(40), below(900)),
        1 => format!("é{}ééé{}", below(10), below(900)),
        _ => format!("{}", 10usize.pow(below(10) as u32) + below(900)),
    };
    let text: String = (0..5000).map(|_| format!("{},{},1\n", name(), name())).collect();
    let network = crate::read(&format!("from,to,cost\n{text}"));
    let is_whole = |name: &str| name.bytes().all(|byte| byte.is_ascii_digit());
    let keys =
        network.places().map(|name| (if is_whole(name) { name.len() } else { usize::MAX }, name));
    assert!(network.places().len() > 5000 && keys.is_sorted_by(|a, b| a < b));
}
