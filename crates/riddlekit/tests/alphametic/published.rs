//! Puzzles whose answers are known.

use riddlekit::alphametic::Puzzle;
use riddlekit::{Limit, Status};

use crate::{FEYNMAN, base, puzzle, solve, texts};

#[test]
fn classics() {
    for (text, digits) in [
        ("SEND+MORE=MONEY", "9567+1085=10652"),
        ("BASE+BALL=GAMES", "7483+7455=14938"),
        ("DONALD+GERALD=ROBERT", "526485+197485=723970"),
        ("FORTY+TEN+TEN=SIXTY", "29786+850+850=31486"),
        ("CROSS+ROADS=DANGER", "96233+62513=158746"),
        ("ABCDE*4=EDCBA", "21978*4=87912"),
        ("NORTH/SOUTH=EAST/WEST", "51304/61904=7260/8760"),
        ("A^B*C^A=ABCA", "2^5*9^2=2592"),
    ] {
        assert_eq!(texts(&puzzle(text)), [digits]);
    }
    assert_eq!(texts(&puzzle("TWO+TWO=FOUR")).len(), 7);
    assert_eq!(texts(&puzzle("A/BC+D/EF+G/HI=1")).iter().filter(|it| !it.contains('0')).count(), 6);
}

#[test]
fn long_divisions() {
    assert_eq!(texts(&puzzle(FEYNMAN)), ["3527876/484=7289"]);
    // The solitary seven, whose quotient has a 0 that only the columns show.
    let seven = "
        *7***
    ---------
*** )********
     ****
     ----
       ***
       ***
       ---
       ****
        ***
       ----
         ****
         ****";
    assert_eq!(texts(&puzzle(seven)), ["12128316/124=97809"]);
    // Berwick's seven sevens.
    let sevens = "
             ??7??
????7? )??7???????
        ??????
        ?????7?
        ???????
          ?7????
          ?7????
          ???????
          ????7??
            ??????
            ??????";
    assert_eq!(texts(&puzzle(sevens)), ["7375428413/125473=58781"]);
    assert_eq!(texts(&puzzle("7 ) 1?0 ( 1?\n 7\n 3?\n ??\n ?")), ["100=7*14+2"]);
}

#[test]
fn long_multiplications() {
    let mut primes = base(10);
    primes.hidden_digits = Some("2357".parse().unwrap());
    for text in
        ["  ???\nx  ??\n-----\n ????\n????\n-----\n?????", "  ***\n×  **\n ****\n****0\n*****"]
    {
        assert_eq!(texts(&Puzzle::parse(text, &primes).unwrap()), ["775*33=25575"]);
    }
    assert_eq!(texts(&puzzle("   12\nx ???\n   36\n 24\n ????")), ["12*203=2436"]);
}

#[test]
fn rules_of_arithmetic() {
    assert_eq!(texts(&puzzle("A^A=1")), ["0^0=1", "1^1=1"]);
    assert_eq!(texts(&puzzle("2^3^2=ABC")), ["2^3^2=512"]);
    assert_eq!(texts(&puzzle("0*(1/A)=A")), [""; 0]);
    assert_eq!(texts(&puzzle("(1/A)^0=A+1")), [""; 0]);
    assert_eq!(texts(&puzzle("AB^(3/2)=??B")), ["25^(3/2)=125", "36^(3/2)=216"]);
    assert_eq!(texts(&puzzle("(0-A)^(1/3)=-2")), ["(0-8)^(1/3)=-2"]);
    assert_eq!(texts(&puzzle("-A^2+B=0")), ["-2^2+4=0", "-3^2+9=0"]);
    assert_eq!(texts(&puzzle("1+1=2")), ["1+1=2"]);
    assert_eq!(solve(&puzzle("1+1=3")).status, Status::Impossible);
}

#[test]
fn huge_powers_are_bounded_or_compared_as_powers() {
    assert_eq!(texts(&puzzle("A^9^9^9=B")), [""; 0]);
    assert_eq!(texts(&puzzle("A^9^9^9^9=A")), ["0^9^9^9^9=0", "1^9^9^9^9=1"]);
    assert_eq!(
        texts(&puzzle("A^2000000000=B^1000000000")),
        ["2^2000000000=4^1000000000", "3^2000000000=9^1000000000"]
    );
    assert_eq!(texts(&puzzle("2^99999999+2^99999999=A^100000000")).len(), 1);
    assert_eq!(texts(&puzzle("3^99999999+A=3^99999999+7")), ["3^99999999+7=3^99999999+7"]);
    assert_eq!(texts(&puzzle("3^99999999+A=5^99999999")), [""; 0]);
    assert_eq!(solve(&puzzle("9^9^9^9=A^8^8^8")).status, Status::Incomplete(Limit::Size));
    let wide = format!("A^A0={}", "?".repeat(86));
    assert_eq!(
        texts(&puzzle(&wide)),
        [
            "9^90=76177348045866392339289727720615561750424801402395196724001565744957137343033038019601"
        ]
    );
}

#[test]
fn carries_above_nine() {
    let text = vec!["A"; 111].join("+") + "=BBB";
    assert_eq!(solve(&puzzle(&text)).status, Status::Impossible);
    assert_eq!(texts(&puzzle(&(vec!["A"; 111].join("+") + "=AAA"))).len(), 9);
}
