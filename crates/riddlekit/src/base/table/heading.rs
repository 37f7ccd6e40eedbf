//! The one list of headings: what a column, or a key of a row, is called and what it holds.

/// No known heading is longer, in bytes of its letters and digits.
const MOST_BYTES: usize = 40;

/// What a column holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Heading {
    /// A hand: `numbers`, `nums`, `hand`, `cards`.
    Numbers,
    /// One number of a hand: `card 1`, `n2`.
    Card,
    /// `target`, `goal`, `make`. In a network, it is a route's second place.
    Target,
    /// A whole puzzle: `puzzle`, `equation`.
    Puzzle,
    /// A puzzle, its number or a prompt: `question`, `q`.
    Question,
    /// `id`, `key`, `code`.
    Id,
    /// `#`, `no`, `index`, `rank`, pandas' `Unnamed: 0`, a GIS's `OID`.
    RowNumber,
    /// `solvable`.
    Solvable,
    /// `solution`.
    Solution,
    /// A target or a solution: `answer`, `result`, `total`.
    Answer,
    /// What a model wrote: `response`, `completion`.
    Response,
    /// `word`, `words`, `spellings`.
    Word,
    /// `name`, `label`, `place`, `city`.
    Name,
    /// What is said about a row: `notes`, `grade`, `difficulty`.
    Remark,
    /// A route's first place.
    From,
    /// A route's second place.
    To,
    /// `cost` or `weight`.
    Cost,
    /// `price`, `fare`, or a currency.
    Price,
    /// `distance`, `length`, or a unit of length.
    Distance,
    /// `time`, `duration`, or a unit of time.
    Duration,
    /// `capacity`, which is no cost.
    Capacity,
    /// `unit` or `currency`.
    Unit,
    /// `x`, `X-Coordinate`, `easting`.
    X,
    /// `y`, `northing`.
    Y,
    /// `z`.
    Z,
    /// `latitude`, `lat`.
    Latitude,
    /// `longitude`, `lon`, `lng`.
    Longitude,
}

/// A heading's letters and digits in lower case, as far as any bracket.
struct Folded {
    bytes: [u8; MOST_BYTES],
    length: usize,
    /// Where its last word starts.
    last_word: usize,
}

impl Folded {
    fn of(text: &str) -> Option<Self> {
        let mut folded = Self { bytes: [0; MOST_BYTES], length: 0, last_word: 0 };
        let mut is_in_word = false;
        for symbol in text.chars() {
            if matches!(symbol, '(' | '[' | '（') && folded.length > 0 {
                break;
            }
            let was_in_word = std::mem::replace(&mut is_in_word, symbol.is_alphanumeric());
            if is_in_word {
                if !was_in_word {
                    folded.last_word = folded.length;
                }
                let lower = symbol.to_lowercase().next().unwrap_or(symbol);
                let room = folded.bytes.get_mut(folded.length..folded.length + lower.len_utf8())?;
                folded.length += lower.encode_utf8(room).len();
            }
        }
        Some(folded)
    }

    fn text(&self) -> &str {
        str::from_utf8(&self.bytes[..self.length]).expect("whole characters were written")
    }
}

/// Whether two headings differ only in case, spaces and punctuation. It allocates nothing.
pub fn same_heading(first: &str, second: &str) -> bool {
    fn letters(text: &str) -> impl Iterator<Item = char> {
        text.chars().filter(|symbol| symbol.is_alphanumeric()).flat_map(char::to_lowercase)
    }
    first == second || letters(first).next().is_some() && letters(first).eq(letters(second))
}

impl Heading {
    /// What a heading names, in any case, with any spaces and punctuation, and perhaps with a unit
    /// after it. It allocates nothing.
    pub fn of(text: &str) -> Option<Self> {
        let folded = Folded::of(text)?;
        let whole = folded.text();
        if whole.is_empty() {
            return (text.trim() == "#").then_some(Self::RowNumber);
        }
        Self::named(whole).or_else(|| Self::numbered(whole)).or_else(|| {
            let (name, unit) = whole.split_at(folded.last_word);
            let name = Self::named(name).or_else(|| Self::named(name.strip_suffix("in")?))?;
            let is_unit = matches!(unit, "m" | "s" | "h" | "deg" | "degrees")
                || Self::named(unit).is_some_and(Self::is_measure);
            (is_unit && (name.is_measure() || name.is_axis())).then_some(name)
        })
    }

    /// What the words of a heading name, one by one: `Origin airport` has [`Heading::From`].
    pub fn in_words(text: &str) -> impl Iterator<Item = Self> {
        let mut rest = text;
        let words = std::iter::from_fn(move || {
            rest = rest.trim_start_matches(|symbol: char| !symbol.is_alphanumeric());
            // A capital after a small letter starts a word, as in `fromNode`.
            let mut was_lower = false;
            let end = rest.find(|symbol: char| {
                let is_after_lower = std::mem::replace(&mut was_lower, symbol.is_lowercase());
                !symbol.is_alphanumeric() || is_after_lower && symbol.is_uppercase()
            });
            let word;
            (word, rest) = rest.split_at(end.unwrap_or(rest.len()));
            Some(word).filter(|word| !word.is_empty())
        });
        // One letter among other words is an axis, or nothing.
        words.filter_map(|word| Self::of(word).filter(|named| word.len() > 1 || named.is_axis()))
    }

    /// Whether it is something that a route could cost.
    pub fn is_measure(self) -> bool {
        matches!(self, Self::Cost | Self::Price | Self::Distance | Self::Duration)
    }

    /// Whether it is a coordinate.
    pub fn is_axis(self) -> bool {
        matches!(self, Self::X | Self::Y | Self::Z | Self::Latitude | Self::Longitude)
    }

    /// A heading such as `card 3` or `city 1`.
    fn numbered(folded: &str) -> Option<Self> {
        let stem = folded.trim_end_matches(|symbol: char| symbol.is_ascii_digit());
        match (stem, &folded[stem.len()..]) {
            (_, "") => None,
            ("card" | "number" | "num" | "n" | "tile", _) => Some(Self::Card),
            ("node" | "city" | "place" | "town" | "vertex" | "point" | "station", end) => {
                [("1", Self::From), ("2", Self::To)]
                    .into_iter()
                    .find_map(|(number, heading)| (number == end).then_some(heading))
            }
            ("unnamed", "0") => Some(Self::RowNumber),
            _ => None,
        }
    }

    #[rustfmt::skip]
    fn named(folded: &str) -> Option<Self> {
        Some(match folded {
            "numbers" | "nums" | "hand" | "hands" | "cards" | "tiles" | "zahlen" | "nombres"
            | "números" | "numeros" => Self::Numbers,
            "target" | "targets" | "goal" | "make" | "targetnumber" | "targetvalue" | "targetnum"
            | "goalnumber" | "tomake" | "zielzahl" | "cible" | "objetivo" => Self::Target,
            "puzzle" | "puzzles" | "equation" | "equations" | "alphametic" | "alphametics"
            | "cryptarithm" => Self::Puzzle,
            "question" | "questions" | "q" | "problem" => Self::Question,
            "id" | "key" | "code" | "iata" | "puzzleid" | "nodeid" => Self::Id,
            "no" | "nr" | "number" | "index" | "idx" | "row" | "rownumber" | "rowid" | "rank"
            | "oid" | "fid" | "objectid" | "edgeid" | "routeid" | "linkid" => Self::RowNumber,
            "solvable" | "issolvable" => Self::Solvable,
            "solution" | "solutions" => Self::Solution,
            "answer" | "answers" | "result" | "total" => Self::Answer,
            "response" | "completion" => Self::Response,
            "word" | "words" | "wordlist" | "spelling" | "spellings" | "spellingwords"
            | "vocabulary" => Self::Word,
            "name" | "label" | "place" | "city" | "town" | "node" | "site" | "station"
            | "location" | "ort" | "stadt" | "nom" | "ville" | "nombre" | "ciudad" => Self::Name,
            "note" | "notes" | "comment" | "comments" | "remark" | "remarks" | "description"
            | "grade" | "level" | "difficulty" | "score" => Self::Remark,
            "from" | "source" | "src" | "origin" | "orig" | "start" | "departure" | "u" | "nodea"
            | "citya" | "inputfid" | "infid" | "inputid" | "von" | "de" | "desde" | "origine"
            | "origen" | "départ" | "откуда" | "起点" => Self::From,
            "to" | "dst" | "destination" | "dest" | "end" | "arrival" | "v" | "nodeb" | "cityb"
            | "nearfid" | "targetid" | "nach" | "vers" | "hasta" | "ziel" | "destino" | "arrivée"
            | "куда" | "终点" => Self::To,
            "cost" | "costs" | "weight" | "w" | "kosten" | "gewicht" | "coût" | "costo" | "coste"
            | "koszt" | "стоимость" => Self::Cost,
            "price" | "fare" | "preis" | "prix" | "precio" | "цена" | "usd" | "eur" | "gbp"
            | "dollars" | "euros" | "pounds" => Self::Price,
            "distance" | "dist" | "length" | "km" | "kilometres" | "kilometers" | "metres"
            | "meters" | "miles" | "mi" | "feet" | "ft" | "entfernung" | "länge" | "distancia"
            | "расстояние" | "км" | "距离" => Self::Distance,
            "time" | "duration" | "seconds" | "minutes" | "mins" | "min" | "hours" => Self::Duration,
            "capacity" => Self::Capacity,
            "unit" | "units" | "currency" => Self::Unit,
            "x" | "xcoord" | "xcoordinate" | "coordx" | "xpos" | "posx" | "easting" => Self::X,
            "y" | "ycoord" | "ycoordinate" | "coordy" | "ypos" | "posy" | "northing" => Self::Y,
            "z" | "zcoord" | "zcoordinate" | "coordz" | "zpos" | "posz" => Self::Z,
            "latitude" | "lat" | "latitud" | "breitengrad" | "широта" | "纬度" => Self::Latitude,
            "longitude" | "lon" | "long" | "lng" | "longitud" | "längengrad" | "долгота"
            | "经度" => Self::Longitude,
            _ => return None,
        })
    }
}

/// Whether a cell labels a row or a column of totals.
pub fn is_total(cell: &str) -> bool {
    const WORDS: &str = "total totals grandtotal subtotal sum summe gesamt totale totaal suma \
                         razem итого всего 合计 总计 合計";
    Folded::of(cell).is_some_and(|folded| WORDS.split(' ').any(|word| word == folded.text()))
}
