//! A printed strategy sheet is read back, as a player would read it, and must judge every small sum as plain search does.

use std::collections::{BTreeMap, HashMap};

use fastrand::Rng;
use itertools::Itertools;
use mexwell_core::play::heaps_of;
use mexwell_core::present::Sheet;
use mexwell_core::{Budget, Heap, Play};

use crate::explanations::fields;
use crate::plain_search::{PlainSearch, sums};
use crate::random_sums::plain_value;
use crate::strategies::is_member;
use crate::support::{game, position, rounds};

struct Printed {
    lines: Vec<String>,
    /// With single spaces and no line ends.
    prose: String,
}

type Word = BTreeMap<String, u64>;

fn word(text: &str) -> Word {
    let mut word = Word::new();
    let starts = text.match_indices(char::is_alphabetic).map(|(at, _)| at);
    for (start, end) in starts.chain([text.len()]).tuple_windows() {
        let (letter, power) = text[start..end].split_once('^').unwrap_or((&text[start..end], "1"));
        *word.entry(letter.to_owned()).or_default() += power.parse::<u64>().unwrap();
    }
    word
}

/// Whether a cell such as `2`, `3 or more`, `5+4k, 6+4k` or `1; 3, 5, 7, …` takes in `number`.
fn takes_in(cell: &str, number: u64) -> bool {
    let read = |text: &str| text.parse::<u64>().unwrap();
    let from = |first: u64, step: u64| number >= first && (number - first).is_multiple_of(step);
    let item = |item: &str| match (
        fields(item, "{} or more").or(fields(item, "any from {}")),
        fields(item, "{}+{}k"),
    ) {
        (Some([least]), _) => number >= read(least),
        (_, Some([first, step])) => from(read(first), read(step)),
        _ => item == "any" || read(item) == number,
    };
    cell.split("; ").any(|list| match fields(list, "{}, {}, {}, …") {
        Some([first, second, _]) => from(read(first), read(second) - read(first)),
        None => list.split(", ").any(item),
    })
}

impl Printed {
    fn new(text: &str) -> Self {
        Self { lines: text.lines().map(str::to_owned).collect(), prose: text.split_whitespace().join(" ") }
    }

    fn says<const N: usize>(&self, shape: &str) -> Option<[&str; N]> {
        fields(&self.prose[self.prose.find(shape.split("{}").next()?)?..], shape)
    }

    fn number(&self, shape: &str) -> Option<u64> {
        self.says(shape).map(|[number]| number.parse().unwrap())
    }

    /// The rows, in cells, that start with a number and follow the line that starts with `header`.
    fn rows(&self, header: &str) -> Vec<Vec<&str>> {
        let lines =
            self.lines.iter().map(|line| line.trim()).skip_while(|line| !line.starts_with(header)).skip(1);
        let rows = lines.take_while(|line| line.starts_with(|c: char| c.is_ascii_digit()));
        rows.map(|row| row.split("  ").map(str::trim).filter(|cell| !cell.is_empty()).collect()).collect()
    }

    /// The heap's cell, and what its periods add.
    fn entry(&self, mut heap: u64) -> (&str, u64) {
        let cells = self.rows("heap  +0").iter().flat_map(|row| row[1..].to_vec()).collect_vec();
        let mut added = 0;
        while heap as usize >= cells.len() {
            heap -= self.number("of the heap that is {} smaller").unwrap();
            added += self.number("smaller, plus {}.").unwrap_or(0);
        }
        (cells[heap as usize], added)
    }

    fn value(&self, heap: Heap) -> u64 {
        if self.prose.contains("The value of a heap is its size") {
            return heap.0;
        }
        let (cell, added) = self.entry(heap.0);
        cell.parse::<u64>().unwrap() + added
    }

    fn is_listed(&self, title: &str, sum: &[Heap]) -> bool {
        let lines = self.lines.iter().skip_while(|line| !line.contains(title)).skip(1);
        let values = sum.iter().map(|&heap| Heap(self.value(heap))).collect_vec();
        lines.take_while(|line| line.starts_with("    ")).any(|family| match family.contains("of value") {
            true => is_member(&family.trim().replace("value ", ""), &values),
            false => is_member(family.trim(), sum),
        })
    }

    fn by_values(&self, sum: &[Heap]) -> bool {
        match sum.iter().fold(0, |xor, &heap| xor ^ self.value(heap)) {
            0 => !self.is_listed("These are N", sum),
            _ => self.is_listed("These are P", sum),
        }
    }

    fn by_words<'a>(&self, mut words: impl Iterator<Item = &'a str>) -> bool {
        let [rules, in_p] = self.says("as long as one applies: {} The position is P exactly when one of these words is left: {} A worked").unwrap();
        let rules = rules
            .split(", ")
            .filter_map(|rule| rule.split_once('='))
            .map(|(left, right)| (word(left), word(right)))
            .collect_vec();
        let mut product = word(&words.by_ref().filter(|&word| word != "1").join(""));
        let holds = |product: &Word, left: &Word| {
            left.iter().all(|(letter, power)| product.get(letter) >= Some(power))
        };
        while let Some((left, right)) = rules.iter().find(|(left, _)| holds(&product, left)) {
            left.iter().for_each(|(letter, power)| *product.get_mut(letter).unwrap() -= power);
            right.iter().for_each(|(letter, power)| *product.entry(letter.clone()).or_default() += power);
        }
        product.retain(|_, power| *power > 0);
        in_p.split(", ").any(|listed| word(listed) == product)
    }

    fn by_leader(&self, sum: &[Heap]) -> bool {
        let row = |title: &str| {
            let rows =
                self.lines.iter().filter_map(|line| line.trim().strip_prefix(title)?.strip_prefix("  "));
            rows.flat_map(str::split_whitespace).map(|cell| cell.parse::<u64>().unwrap()).collect_vec()
        };
        let (values, weights) = (row("Grundy value"), row("weight"));
        let [_, period, _, saltus] = self.says("From heap {} on, {} more {} and {} more weight").unwrap();
        let [period, saltus] = [period, saltus].map(|number| number.parse::<u64>().unwrap());
        let read = |heap: &Heap| {
            let periods = heap.0.saturating_sub(values.len() as u64).div_ceil(period);
            let at = (heap.0 - periods * period - 1) as usize;
            (values[at], weights[at] + periods * saltus)
        };
        let (xor, total) =
            sum.iter().map(read).fold((0, 0), |all, (value, weight)| (all.0 ^ value, all.1 + weight));
        let leader = sum.iter().map(|heap| (heap.0, read(heap).1)).find(|(_, weight)| 2 * weight > total);
        let outcome = |row: &Vec<&str>| match (&row[2..], leader) {
            (["none", outcome, ..], None) => Some(*outcome == "P"),
            (["none", ..], _) | (_, None) => None,
            (rest, Some((heap, weight))) => {
                (takes_in(rest[0], heap) && takes_in(rest[1], 2 * weight - total)).then(|| rest[2] == "P")
            }
        };
        let rows = self.rows("XOR  total");
        rows.iter()
            .filter(|row| takes_in(row[0], xor) && takes_in(row[1], total))
            .find_map(outcome)
            .unwrap_or(xor == 0)
    }

    fn by_machine(&self, sum: &[Heap]) -> bool {
        let cells = self.rows("state  heap").concat();
        let go = |state: usize, column: usize| cells[3 * state + column].parse::<usize>().unwrap();
        let sizes = 1..=sum.iter().max().map_or(0, |heap| heap.0);
        let last = sizes.fold(0, |state, size| {
            let state = if size > 1 { go(state, 2) } else { state };
            sum.iter().filter(|heap| heap.0 == size).fold(state, |state, _| go(state, 1))
        });
        cells[3 * last].ends_with('P')
    }

    fn is_p(&self, sum: &[Heap]) -> bool {
        match () {
            () if self.prose.contains("A heap leads") => self.by_leader(sum),
            () if self.prose.contains("a machine") => self.by_machine(sum),
            () if self.prose.contains("has a word") => {
                self.by_words(sum.iter().map(|heap| self.entry(heap.0).0))
            }
            () => self.by_values(sum),
        }
    }
}

fn assert_plays_perfectly(name: &str, play: Play, heaps: Option<u64>) -> Sheet {
    let budget = Budget::default().with_memory_limit(if name == "0.54" { 256 << 20 } else { 4 << 20 });
    let (sheet, game) = (Sheet::read(name, play, heaps.map(Heap), &budget).unwrap(), game(name));
    let (text, mut search) = (sheet.to_string(), PlainSearch::new(&game));
    assert!(
        ["kernel", "idempotent", "monoid", "quotient", "Φ"].iter().all(|word| !text.contains(word)),
        "{text}"
    );
    for (at, part) in text
        .split("A short way")
        .enumerate()
        .take(1)
        .chain(text.split_once("A short way").map(|(_, way)| (1, way)))
    {
        let printed = Printed::new(part);
        let last = printed
            .number(if at == 0 { "of heaps up to {}," } else { "for heaps up to {}:" })
            .unwrap_or(u64::MAX);
        let pairs = (1..=last.min(26))
            .map(Heap)
            .tuple_combinations()
            .filter(|(a, b)| a.0 + b.0 <= 27)
            .map(|(a, b)| vec![a, b]);
        for sum in sums(last.min(12), 13).into_iter().chain(pairs) {
            assert_eq!(printed.is_p(&sum), search.is_p(&sum, play), "{sum:?}\n{text}");
        }
    }
    if let Some([start, _, _, end]) =
        Printed::new(&text).says("Take the position {}. {}Now {} That gives {}. ")
    {
        let heaps = |text| {
            heaps_of(&game, &position(text))
                .unwrap()
                .into_iter()
                .flat_map(|(heap, copies)| vec![heap; copies as usize])
        };
        assert_eq!(
            [start, end].map(|text| search.is_p(&heaps(text).sorted().collect_vec(), play)),
            [false, true],
            "{text}"
        );
    }
    sheet
}

#[test]
fn each_kind_of_sheet_plays_perfectly() {
    for (name, play, heaps, is_short, is_whole, sign) in [
        ("nim", Play::default(), None, true, true, "its size"),
        ("lasker", Play::default(), None, true, true, "smaller, plus 4"),
        ("0.137", Play::default(), None, true, true, "34 smaller"),
        ("grundy", Play::default(), None, true, false, "To go on"),
        ("nim", Play::Misere, None, true, true, "an odd number of heaps of 1"),
        ("kayles", Play::Misere, None, true, true, "one heap of 25"),
        ("subtract{squares}", Play::Misere, None, true, false, "of value 1"),
        ("0.26", Play::Misere, None, true, true, "A heap leads"),
        ("0.54", Play::Misere, None, false, true, "No short strategy"),
        ("0.07", Play::Misere, Some(31), false, false, "A short way for heaps up to"),
    ] {
        let sheet = assert_plays_perfectly(name, play, heaps);
        assert_eq!((sheet.short, sheet.last_heap.is_none()), (is_short, is_whole), "{sheet}");
        assert!(
            sheet.to_string().contains("A worked move")
                && Printed::new(&sheet.to_string()).prose.contains(sign),
            "{sheet}"
        );
    }
}

#[test]
fn the_sheets_of_random_codes_play_perfectly() {
    let mut random = Rng::with_seed(29);
    for _ in 0..rounds(16) {
        let code = format!("{}.{}{}", 4 * u8::from(random.u8(..4) == 0), random.u8(..8), random.u8(..8));
        assert_plays_perfectly(&code, Play::default(), None);
        assert_plays_perfectly(&code, Play::Misere, None);
    }
}

#[test]
fn notakto_is_played_by_the_boards_that_are_drawn() {
    let sheet = Sheet::read("Notakto", Play::Misere, None, &Budget::default()).unwrap();
    let (printed, mut boards) = (Printed::new(&sheet.to_string()), Vec::new());
    let lines =
        printed.lines.iter().take_while(|line| *line != "Who wins").map(|line| line.trim()).collect_vec();
    for group in lines.chunk_by(|_, next| !next.starts_with("Word ")).skip(1) {
        let [word] = fields(group[0], "Word {}:").unwrap();
        let squares =
            group[1..].iter().map(|line| line.chars().filter(|c| "X.".contains(*c)).collect::<String>());
        for rows in squares.filter(|row| !row.is_empty()).collect_vec().chunks(3) {
            let board = |at: usize| rows.iter().map(|row| &row[at..at + 3]).join("/");
            boards.extend((0..rows[0].len()).step_by(3).map(|at| (format!("notakto({})", board(at)), word)));
        }
    }
    assert!(sheet.short && boards.len() == 46, "{sheet}");
    let (mut random, mut values) = (Rng::with_seed(3), HashMap::new());
    let fuller = boards.iter().filter(|(board, _)| board.matches('X').count() >= 3).collect_vec();
    let pairs = (0..rounds(20)).map(|_| [(); 2].map(|()| *random.choice(&fuller).unwrap()).to_vec());
    for sum in fuller.iter().map(|&board| vec![board]).chain(pairs) {
        let text = sum.iter().map(|(board, _)| board).join(" + ");
        assert_eq!(
            printed.by_words(sum.iter().map(|(_, word)| *word)),
            plain_value(&position(&text), Play::Misere, &mut values) == 0,
            "{text}"
        );
    }
}

#[test]
fn every_named_game_has_a_sheet_in_both_conventions() {
    let budget = Budget::default().with_memory_limit(4 << 20);
    for info in mexwell_core::GameInfo::all() {
        for play in [Play::default(), Play::Misere] {
            let sheet = Sheet::read(info.name, play, Some(Heap(12)), &budget).unwrap().to_string();
            assert!(sheet.contains("Who wins") && !sheet.contains("kernel"), "{sheet}");
        }
    }
    let says = |name, play| Printed::new(&Sheet::read(name, play, None, &budget).unwrap().to_string()).prose;
    assert!(says("wythoff", Play::Misere).contains("(0,1) and (2,2) are P"));
    assert!(says("moore(3; 1,2)", Play::default()).contains("k + 1, which here is 4"));
    assert!(!says("chomp(2x3)", Play::default()).contains("Nim"), "a row of chocolate is drawn as one");
    assert!(!says("0.137", Play::Misere).contains("To go on"));
    assert!(says("staircase", Play::Misere).contains("small if no odd step has more than one token"));
}
