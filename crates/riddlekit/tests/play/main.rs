//! The laws of a game, on every family.

use riddlekit::midend::options::{Given, Settings};
use riddlekit::midend::play::views::{Played, Scene};
use riddlekit::midend::play::{Deal, Dealer, Game};
use riddlekit::midend::{self, Context, Error, NoFiles};
use riddlekit::{Budget, board, network};

const GAMES: [&str; 11] = [
    "24",
    "countdown",
    "krypto",
    "digits",
    "alphametic",
    "coins",
    "eight",
    "triangle",
    "guarini",
    "rush",
    "network",
];

/// Puzzles that no game deals, each with a legal move that no best solution has.
const UNUSUAL: [(&str, &str); 12] = [
    ("numbers:24:3,3,8,8=24", "8*8=64"),
    ("numbers:24:-3,1/2,4,8=24", "#1*#3"),
    ("alphametic:10:SEND+MORE=MONEY", "e=4"),
    ("alphametic:16:A+A=BE", "A=15 B=13"),
    ("alphametic:10:?7*?=?1?", "?1=0"),
    ("board:coins,2:[1,0,1,10,10]", "1-2"),
    ("board:eight:[1,2,3/4,0,6/7,5,8]", "2"),
    ("network:AB3,AC1,BC7,BD2,CD9", "C-D"),
    ("network:AB3,AC1,BC7,BD2,CD9:max,require=A-C", "B-D"),
    ("network:AB3,AC1,BC7,BD2,CD9:clusters=2", "C-D"),
    ("network:Hull-New_York=38.5,Hull-a~2Db=2,New_York-a~2Db=1,Leeds@", "Hull - New York"),
    ("alphametic:10,2357:???|x ??|-----|????|????|-----|?????", "?12=7"),
];

fn open(id: &str) -> Game {
    Game::restore(id, &[], &Budget::default()).unwrap_or_else(|error| panic!("{id}: {error}"))
}

fn play(game: &mut Game, line: &str) {
    let played = game.play(line, &Budget::default());
    played.unwrap_or_else(|error| panic!("{}, {line}: {error}", game.id()));
}

fn refusal(game: &mut Game, line: &str) -> String {
    game.play(line, &Budget::default()).unwrap_err().to_string()
}

/// All that a host can see of a game.
fn seen(game: &Game) -> (String, Vec<String>) {
    (serde_json::to_string(&Played::from(game)).unwrap(), game.hints(&Budget::default()).unwrap())
}

fn dealer(settings: &[(&'static str, &str)]) -> Result<Dealer, Error> {
    let settings: Settings = settings.iter().copied().collect();
    Dealer::new(&settings, &mut Context::new(&NoFiles, &Budget::default()))
}

fn dealt(settings: &[(&'static str, &str)], count: usize) -> Vec<Game> {
    let mut dealer = dealer(settings).unwrap();
    (0..count).map(|_| dealer.next(&Budget::default()).unwrap().unwrap().0).collect()
}

fn starts() -> impl Iterator<Item = Game> {
    let games = GAMES.iter().flat_map(|game| dealt(&[("game", game), ("seed", "5")], 2));
    games.chain(UNUSUAL.iter().map(|(id, _)| open(id)))
}

fn way(game: &Game) -> Vec<String> {
    game.way(&Budget::default()).unwrap().moves
}

#[test]
fn a_solution_played_move_by_move_wins_at_its_last_move() {
    for mut game in starts() {
        for line in way(&game) {
            assert!(game.verdict().is_none(), "{}: {:?}", game.id(), game.verdict());
            play(&mut game, &line);
        }
        assert!(game.is_won(), "{}: {:?}", game.id(), game.verdict());
        assert_eq!(refusal(&mut game, "1"), "the puzzle is solved already");
    }
}

#[test]
fn undo_restores_the_standing_and_a_saved_game_restores_to_an_equal_one() {
    for mut game in starts() {
        let mut earlier = Vec::new();
        for line in way(&game) {
            earlier.push(seen(&game));
            play(&mut game, &line);
            let restored = Game::restore(game.id(), game.moves(), &Budget::default()).unwrap();
            assert_eq!(seen(&restored), seen(&game));
        }
        while game.undo() {
            assert_eq!(Some(seen(&game)), earlier.pop());
        }
        assert!(earlier.is_empty());
    }
}

#[test]
fn hints_follow_the_standing_and_end_with_the_game() {
    for mut game in starts() {
        let mut hints = seen(&game).1;
        let is_sum = game.id().starts_with("alphametic");
        for line in way(&game) {
            assert!(!hints.is_empty(), "{}", game.id());
            play(&mut game, &line);
            let earlier = std::mem::replace(&mut hints, seen(&game).1);
            // Letters may be filled in any order, and a hint stays with its letter.
            assert!(hints != earlier || is_sum, "{}: {hints:?}", game.id());
        }
        assert_eq!(hints, [""; 0]);
    }
}

#[test]
fn a_wrong_turn_changes_the_hints_and_the_way_leads_back_from_it() {
    for (id, slip) in UNUSUAL {
        let mut game = open(id);
        let hints = seen(&game).1;
        play(&mut game, slip);
        assert!(!game.is_won() && (seen(&game).1 != hints || id.contains('?')), "{id}");
        let way = game.way(&Budget::default()).unwrap();
        let moves = [&game.moves()[..way.kept], &way.moves].concat();
        assert!(Game::restore(id, &moves, &Budget::default()).unwrap().is_won(), "{id}");
    }
}

#[test]
fn a_refused_line_changes_nothing() {
    for mut game in starts() {
        let before = seen(&game);
        for line in ["", "no solution", "99-98", "#9+#9", "\u{202E}<b>", "[]"] {
            assert!(game.play(line, &Budget::default()).is_err(), "{}: {line}", game.id());
        }
        assert_eq!(seen(&game), before);
    }
}

#[test]
fn a_whole_answer_wins_whatever_moves_came_before() {
    let moves = way(&open(UNUSUAL[5].0)).join(" ");
    for (index, answer) in
        [(0, "8/(3-8/3)"), (2, "9567+1085=10652"), (5, &moves), (7, "A-B A-C B-D")]
    {
        let (id, slip) = UNUSUAL[index];
        let mut game = open(id);
        play(&mut game, slip);
        play(&mut game, answer);
        assert!(game.is_won(), "{id}");
    }
}

#[test]
fn a_puzzle_with_no_solution_has_no_way_and_is_won_by_saying_so() {
    for id in [
        "numbers:24:1,1,1,1=24",
        "alphametic:10:A+A=BBB",
        "board:eight:[2,1,3/4,5,6/7,8,0]",
        "network:AB1,CD2:connected",
    ] {
        let mut game = open(id);
        assert_eq!(
            game.way(&Budget::default()).unwrap_err().to_string(),
            "this puzzle has no solution"
        );
        assert_eq!(game.solution(80, &Budget::default()), Ok(None));
        play(&mut game, "no solution");
        assert!(game.is_won(), "{id}");
    }
}

#[test]
fn written_steps_and_joined_cards_mix() {
    let mut game = open("numbers:24:3,3,8,8=24");
    for line in ["#3/#1", "3 - 8/3 = 1/3", "#2/#1"] {
        play(&mut game, line);
    }
    assert!(game.is_won());
}

#[test]
fn four_fours_is_played_with_cards_and_each_refusal_says_why() {
    let mut game = open("numbers:digits,bound=1e18:4,4,4,4=31");
    for (line, slip, why) in [
        ("#1!", "#1&#2", "only dealt whole numbers may be joined"),
        ("#2.", "#2.", "a number has only one decimal point"),
        ("#3√", "#3√", "the square root of 2 is not rational"),
        ("#3/#2", "#1!", "may pass 10^18"),
        ("#4√", "#4!#1", "the step takes one of the numbers"),
        ("#1+#2", "#2+", "the step takes two of the numbers"),
    ] {
        play(&mut game, line);
        let refusal = refusal(&mut game, slip);
        assert!(refusal.contains(why), "{slip}: {refusal}");
    }
    play(&mut game, "#2+#4");
    assert!(game.is_won());
}

#[test]
fn a_numeral_that_is_half_written_is_no_dead_end() {
    let mut game = open("numbers:24,join:4,4,4,4=111");
    play(&mut game, "#1&#2");
    assert_eq!(seen(&game).1, ["111 can still be made, with a longer number.", "Write 444."]);
    assert_eq!(way(&game), ["#2&#3", "#3/#4"]);
    play(&mut game, "#3&#4");
    assert!(seen(&game).1[0].starts_with("After step 1"));
}

#[test]
fn a_deal_passes_over_what_was_seen_and_then_takes_the_oldest() {
    let mut seen: Vec<String> = Vec::new();
    for seed in 0..12 {
        let mut settings = Settings::from_iter([("game", "coins"), ("seed", &*seed.to_string())]);
        settings.set("seen", Given::List(seen.iter().cloned().map(Given::Text).collect()));
        let dealt = midend::call::<Deal>(&settings, &NoFiles, &Budget::default()).unwrap();
        // Easy coins have six starts.
        assert_eq!(seen.contains(&dealt.outcome.id), seed >= 6);
        assert_eq!(dealt.notes.warnings.len(), usize::from(seed >= 6));
        seen.push(dealt.outcome.id);
    }
    assert_eq!(seen[..6], seen[6..]);
}

#[test]
fn the_two_turkish_letters_i_are_kept_apart() {
    let mut game = open("alphametic:10:İK+IL=ÜÇ");
    play(&mut game, "i=1 ı=2");
    let Scene::Alphametic(sum) = game.scene() else { panic!("it is a sum") };
    let filled = sum.blanks.iter().filter_map(|blank| Some((&*blank.name, blank.digit?)));
    assert_eq!(filled.collect::<Vec<_>>(), [("I", 2), ("İ", 1)]);
}

#[test]
fn a_board_of_ones_own_can_be_played() {
    let start = board::Position::parse("a b / c _", board::Rules::Tiles).unwrap();
    let mut game = open(&board::Puzzle::new(start, "? ? / _ c").unwrap().id());
    assert_eq!(refusal(&mut game, "1-2"), "cell 2 is not empty");
    play(&mut game, "c");
    let verdict = &game.verdict().unwrap().message;
    assert_eq!(verdict, "the goal is reached in 1 move, the fewest possible");
}

#[test]
fn distances_between_points_are_rounded_for_the_player() {
    let mut game = open("network:A@0/0,B@1/1,C@3/0");
    assert_eq!(seen(&game).1.last().unwrap(), "Add A–B (1.41).");
    play(&mut game, "A-B B-C");
    let Scene::Network(map) = game.scene() else { panic!("it is a network") };
    assert_eq!((&*map.routes[0].edge.cost, &*map.total), ("1.41", "3.65"));
    assert!(game.verdict().unwrap().message.ends_with("at 3.65"));
}

#[test]
fn a_network_too_large_to_draw_is_refused() {
    let routes: String = (0..30).map(|place| format!("p{place} p{} 1\n", place + 1)).collect();
    let puzzle = network::Puzzle::new(routes.parse().unwrap(), Default::default()).unwrap();
    let error = Game::restore(&puzzle.id(), &[], &Budget::default()).err().unwrap();
    assert!(error.to_string().contains("31 places is too large to play"));
}

#[test]
fn a_seed_deals_the_same_games_however_many_are_asked_for() {
    for game in GAMES {
        let ids =
            |games: Vec<Game>| games.iter().map(|game| game.id().to_owned()).collect::<Vec<_>>();
        let endless = ids(dealt(&[("game", game), ("seed", "9")], 3));
        assert_eq!(ids(dealt(&[("game", game), ("seed", "9"), ("n", "1")], 1)), endless[..1]);
        assert!(endless[0] != endless[1] && endless[1] != endless[2], "{game}");
    }
}

#[test]
fn an_option_that_a_game_does_not_take_is_named() {
    for (game, option, value) in [
        ("network", "ops", "+"),
        ("24", "theme", "food"),
        ("eight", "preset", "coins"),
        ("24", "after", "1+1=2"),
        ("24", "generator", "1"),
        ("network:AB1", "grade", "easy"),
    ] {
        let Err(Error::Invalid(error)) = dealer(&[("game", game), (option, value)]) else {
            panic!("{game} takes {option}")
        };
        assert_eq!(error.option(), Some(option));
    }
}

#[test]
fn no_solution_wins_where_required_routes_leave_too_few_clusters() {
    let (id, moves) = ("network:AB1,BC2:clusters=3,require=A-B", ["no solution".to_owned()]);
    assert!(Game::restore(id, &moves, &Budget::default()).unwrap().is_won());
}
