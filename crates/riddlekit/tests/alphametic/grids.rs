//! Grids of equations, and numbers in quotes.

use riddlekit::alphametic::Puzzle;

use super::{base, check, puzzle, texts};

const GRID: &str = "
AB * C  = DE
 +   +     -
 F + AG = AH
 =   =     =
AH - AC = G
";

const WRITTEN_OUT: &str = "AB*C=DE && F+AG=AH && AH-AC=G && AB+F=AH && C+AG=AC && DE-AH=G";

#[track_caller]
fn refusal(text: &str) -> String {
    text.parse::<Puzzle>().unwrap_err().message().to_owned()
}

#[test]
fn a_grid_is_its_equations_across_and_down() {
    let equals = " =   =     =\n";
    let forms = [
        GRID.to_owned(),
        GRID.replace(equals, "------------\n"),
        GRID.replace(equals, "--   --   --\n"),
        GRID.replace(equals, ""),
        GRID.replace('*', "x").replace('\n', "\r\n\r\n"),
        GRID.replace('*', "×").replace('-', "−").replace(' ', "\t"),
        format!("# A grid\n{}", GRID.to_lowercase()),
    ];
    for form in forms {
        assert_eq!(puzzle(&form).id(), puzzle(WRITTEN_OUT).id(), "{form}");
    }
    let with_condition = puzzle(&format!("{GRID}\nA < B\nodd(C)"));
    assert_eq!(with_condition.id(), puzzle(&format!("{WRITTEN_OUT}; A<B; odd(C)")).id());
}

#[test]
fn a_grid_is_solved_and_answered_as_a_grid() {
    let grid = puzzle("AB : C = D\n-  x  +\nE + F = G\n=  =  =\nH - I = AJ");
    assert_eq!(grid.to_string(), "AB/C=D; E+F=G; H-I=AJ; AB-E=H; C*F=I; D+G=AJ");

    let digits = "12 + 35 = 47\n +    +    +\n20 + 61 = 81\n------------\n32 + 96 = 128";
    let letter =
        |symbol: char| symbol.to_digit(10).map_or(symbol, |digit| (b'K' + digit as u8) as char);
    let grid = puzzle(&digits.chars().map(letter).collect::<String>());
    assert!(
        texts(&grid).iter().any(|text| text.starts_with("12+35=47; 20+61=81; 32+96=128; 12+20=32"))
    );
    assert!(check(&grid, digits).is_correct(), "{}", check(&grid, digits).message);
    assert!(!check(&grid, &digits.replace('7', "5")).is_correct());
}

#[test]
fn a_broken_or_doubtful_grid_is_refused() {
    assert!(refusal(&GRID.replace(" F +", " F + F +")).contains("3 columns, and this row has 4"));
    assert!(refusal(&GRID.replace("AH - AC = G", "")).contains("missing"));
    assert!(refusal(&GRID.replace("DE", "D?")).contains("hidden digits"));
    assert!(refusal("A+B*C=D\n+ + + +\nA+B+C=D\n= = = =\nE+F+G=H").contains("with brackets"));
}

#[test]
fn a_number_may_stand_in_quotes() {
    let plain = puzzle("AB*CA=DEB; AB*A=AB; AB*1+FG*10=DEB");
    let quoted = puzzle("ab * ca = deb && ab * a = ab && ab * '1' + fg * \"10\" = deb");
    assert_eq!(quoted.id(), plain.id());
    assert!(refusal("A*'B'=C").contains("only a number"));
    assert!(refusal("A*'10=BC").contains("not closed"));
    assert!(Puzzle::parse("A*'10'=BC", &base(16)).unwrap_err().message().contains("decimal"));
}
