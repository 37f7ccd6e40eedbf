//! Telling networks apart, whatever their places are called, by colour refinement: each place's
//! colour takes in its routes' costs and its neighbours' colours, until that tells no more.

use siphasher::sip::SipHasher13;

use super::Puzzle;
use super::graph::{Body, Route};
use crate::base::selection::Fingerprint;

/// About how many places and routes may be visited, in a network that is slow to settle.
const MOST_WORK: usize = 1 << 22;

/// A network of any size gets this many rounds, if it needs them.
const LEAST_ROUNDS: usize = 4;

/// Two places and the digest of what joins them.
type Link = (usize, usize, u64);

impl Puzzle {
    /// The same however the places are named or drawn, and for any order of the routes. Two different
    /// networks get one fingerprint only if most of their costs are equal and they are highly regular,
    /// or very large.
    pub(crate) fn fingerprint(&self) -> Fingerprint {
        let (graph, terms, options) = (self.graph(), self.terms(), self.options());
        let link = |route: &Route| {
            let standing = (terms.requires(route), terms.allows(route));
            let label =
                digest(&format!("{} {} {}", graph.scale.cost(route.cost), standing.0, standing.1));
            (route.from as usize, route.to as usize, label)
        };
        let (colours, links): (Vec<u64>, Vec<Link>) = match &graph.body {
            Body::Routes(_) => {
                (vec![0; graph.names.len()], self.routes().iter().flatten().map(link).collect())
            }
            Body::Points(points) => {
                let metric = points.metric as u64;
                // Adding 0 turns a negative zero into a plain one.
                let colour = |position: &[f64; 3]| {
                    position
                        .iter()
                        .fold(metric, |colour, value| mix(colour, (value + 0.0).to_bits()))
                };
                let forbidden =
                    terms.forbidden.iter().map(|&(from, to)| (from as usize, to as usize, 0));
                let required =
                    terms.required.iter().map(|route| (route.from as usize, route.to as usize, 1));
                (points.positions.iter().map(colour).collect(), forbidden.chain(required).collect())
            }
        };
        let mut digests = canonical(colours, &links);
        digests.sort_unstable();
        let digests: String = digests.iter().map(|digest| format!("{digest:016x}")).collect();
        let clusters = options.clusters.unwrap_or(1);
        Fingerprint::of(&format!(
            "network:{}:{}:{clusters}:{digests}",
            options.max, options.connected
        ))
    }
}

/// A digest for each place that does not depend on the places' order.
fn canonical(colours: Vec<u64>, links: &[Link]) -> Vec<u64> {
    let places = colours.len();
    let rounds = MOST_WORK / (places + links.len());
    let colours = refined(colours, links, rounds.max(LEAST_ROUNDS));
    if distinct(&colours) == places || rounds < places * places {
        return colours;
    }
    // Refinement cannot tell a ring of six from two of three. Picking out each place in turn can.
    let picked_out = |place: usize| {
        let mut colours = colours.clone();
        colours[place] = mix(colours[place], 1);
        refined(colours, links, places).into_iter().fold(0, u64::wrapping_add)
    };
    (0..places).map(picked_out).collect()
}

fn refined(mut colours: Vec<u64>, links: &[Link], rounds: usize) -> Vec<u64> {
    let mut count = distinct(&colours);
    for _ in 0..rounds {
        let mut around = vec![0u64; colours.len()];
        for &(from, to, label) in links {
            around[from] = around[from].wrapping_add(mix(colours[to], label));
            around[to] = around[to].wrapping_add(mix(colours[from], label));
        }
        colours.iter_mut().zip(around).for_each(|(colour, around)| *colour = mix(*colour, around));
        let before = std::mem::replace(&mut count, distinct(&colours));
        if count == before {
            break;
        }
    }
    colours
}

fn distinct(colours: &[u64]) -> usize {
    let mut sorted = colours.to_vec();
    sorted.sort_unstable();
    sorted.dedup();
    sorted.len()
}

fn digest(text: &str) -> u64 {
    SipHasher13::new().hash(text.as_bytes())
}

fn mix(key: u64, value: u64) -> u64 {
    SipHasher13::new_with_keys(key, 0).hash(&value.to_le_bytes())
}

#[cfg(test)]
mod tests {
    use super::Puzzle;

    #[test]
    fn only_the_same_network_has_the_same_fingerprint() {
        let kinds: [&[&str]; 9] = [
            &["AB1,BC2,CD3", "x-y=3,w-z=1.0,y-w=2", "0.0,1.1,2.2,3.3:AB3,BC2,CD1,CD9"],
            &["AB2,BC1,CD3"],
            &["AB1,AC2,AD3"],
            &["AB1,BC2,CD3,E@"],
            &["AB1,BC2,CD3:max"],
            &["AB1,BC2,CD3:forbid=A-B", "AB3,BC2,CD1:forbid=D-C"],
            &["AB1,BC1,CD1,DE1,EF1,AF1", "AC1,CE1,BE1,BD1,DF1,AF1"],
            &["AB1,BC1,AC1,DE1,EF1,DF1"],
            &["A@0/0,B@1/2", "P@1/2,Q@0/0"],
        ];
        let fingerprint = |text| Puzzle::from_id(&format!("network:{text}")).unwrap().fingerprint();
        let all =
            kinds.iter().enumerate().flat_map(|(kind, ids)| ids.iter().map(move |id| (kind, id)));
        for (kind, id) in all.clone() {
            for (other_kind, other) in all.clone() {
                assert_eq!(
                    fingerprint(id) == fingerprint(other),
                    kind == other_kind,
                    "{id} {other}"
                );
            }
        }
    }
}
