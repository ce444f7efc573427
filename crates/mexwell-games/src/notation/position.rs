//! Positions: sums, copies, heaps, braces, `let` and misère groups.

use std::ops::Range;
use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::compact::{self, nim_heap};
use super::mend;
use crate::budget::{Budget, Stop};
use crate::rules::games::{Amounts, Network, REGISTRY, heaps};
use crate::rules::{
    Component, Forms, Game, GameInfo, Halt, Heap, HeapGame, IS_PAGE, MAX_COMPONENTS, MAX_SIZE, Position,
};
use crate::syntax::{Cursor, NotationError, Parse, letters};

/// What a text stands for.
pub enum Parsed {
    /// A heap game without heaps, such as `kayles`.
    HeapGame(Game),
    Position(Position),
}

type Terms = Vec<(Component, u64)>;

/// The most memory that the games and boards of one text may take.
const MAX_BYTES: usize = 256 << 20;
const MAX_PASSES: usize = 20;
/// The budget is asked each time that so much more has been read or built.
const BYTES_PER_POLL: usize = 1 << 20;
/// What a reader may hold for each byte of text; the most is for the vertices of a graph.
const BYTES_PER_CHARACTER: usize = 32;

pub fn parse(text: &str) -> Parse<Parsed> {
    read(text, &mut Parser::default()).map_err(|fault| mended(text, fault))
}

/// A lone number is more likely a code without its point than a heap, and its fault names both.
fn mended(text: &str, fault: NotationError) -> NotationError {
    const BYTES: u64 = 4 << 20;
    let reads = |guess: &String| {
        let budget = Budget::default().with_memory_limit(BYTES);
        text.trim().parse::<u64>().is_err()
            && read(guess, &mut Parser { budget, ..Parser::default() }).is_ok()
    };
    mend::guesses(text, &fault).into_iter().find(reads).into_iter().fold(fault, NotationError::with_mend)
}

/// As [`parse`], and a long text ends when the budget does.
pub(super) fn parse_within(text: &str, budget: &Budget) -> Result<Parse<Parsed>, Stop> {
    let mut parser = Parser { budget: budget.clone(), ..Parser::default() };
    let parsed = read(text, &mut parser);
    parser.stopped.map_or_else(|| Ok(parsed.map_err(|fault| mended(text, fault))), Err)
}

fn read<'a>(text: &'a str, parser: &mut Parser<'a>) -> Parse<Parsed> {
    let cursor = &mut Cursor::new(text)?;
    cursor.skip_space();
    if cursor.peek().is_none() {
        return Err(cursor.error("no game was given; try 0.77, kayles or {{2},0}"));
    }
    let start = cursor.at;
    // No heap game ends in `)`, and a failed attempt is slow: it looks for the name that was meant.
    if !text.trim_end().ends_with(')')
        && let Ok(game) = heap_game(cursor)
    {
        cursor.skip_space();
        if cursor.peek().is_none() {
            return Ok(Parsed::HeapGame(game));
        }
    }
    cursor.at = start;
    parser.charge(BYTES_PER_CHARACTER * text.len(), cursor)?;
    let mut terms = Terms::new();
    let summands = parser.grouped_sum(cursor, &mut terms)?;
    if cursor.eat(';') {
        parser.numbered_groups(cursor, &summands)?;
    }
    cursor.expect_end("`+` or the end")?;
    Ok(Parsed::Position(Position {
        groups: std::mem::take(&mut parser.groups),
        ..Position::new(&parser.forms, terms)
    }))
}

/// Takes `misere(`, if that comes next.
fn opens_group(cursor: &mut Cursor) -> bool {
    let start = cursor.at;
    let opens = ["misere", "misère"].contains(&identifier(cursor).to_lowercase().as_str()) && cursor.eat('(');
    cursor.at = if opens { cursor.at } else { start };
    opens
}

fn heap_game(cursor: &mut Cursor) -> Parse<Game> {
    if heaps::is_code_next(cursor) {
        return Ok(Game::from_code(Arc::new(HeapGame::from_code(heaps::code(cursor)?))));
    }
    let start = cursor.at;
    let name = cursor.name();
    let after_name = cursor.at;
    match heaps::named_game(cursor, &name)? {
        Some(game) => Ok(Game::from_code(Arc::new(game))),
        None if name == "subtract" || name == "subtraction" => {
            cursor.at = after_name;
            Amounts::read(cursor).map(Game::from_amounts)
        }
        None if GameInfo::all().iter().any(|info| letters(info.name) == name) => {
            let example = GameInfo::nearest(&name).map_or("", |info| info.example);
            Err(cursor.error_from(
                start,
                format!("this is no game of single heaps; a position of it is written as in {example}"),
            ))
        }
        None => {
            let advice = match GameInfo::nearest(&name) {
                Some(GameInfo { name, example, .. }) => format!("did you mean `{name}`, as in {example}?"),
                None => format!(
                    "there are codes such as 0.77, and {}.",
                    GameInfo::all().iter().map(|info| info.name).unique().format(", ")
                ),
            };
            let typed = cursor.taken_since(start).trim();
            let list = if IS_PAGE {
                "The help below the box lists the games"
            } else {
                "`mexwell games` gives the rules of all"
            };
            Err(cursor.error_from(start, format!("no game is called `{typed}`; {advice} {list}")))
        }
    }
}

fn identifier<'a>(cursor: &mut Cursor<'a>) -> &'a str {
    cursor.skip_space();
    if cursor.peek().is_some_and(char::is_alphabetic) {
        cursor.take_while(|c| c.is_alphanumeric() || c == '_')
    } else {
        ""
    }
}

/// Takes `3 x`, if that comes next.
fn copies(cursor: &mut Cursor) -> Parse<u64> {
    let start = cursor.at;
    let times = |cursor: &mut Cursor| cursor.eat('x') || cursor.eat('X') || cursor.eat('×');
    let is_next = cursor.peek().is_some_and(|c| c.is_ascii_digit()) && {
        cursor.take_while(|c| c.is_ascii_digit() || "^eE".contains(c));
        times(cursor)
    };
    cursor.at = start;
    if !is_next {
        return Ok(1);
    }
    let copies = cursor.number("a number of copies", 0..=MAX_SIZE)?;
    times(cursor);
    cursor.skip_space();
    Ok(copies)
}

fn once_each(components: Vec<Component>) -> Terms {
    components.into_iter().map(|component| (component, 1)).collect()
}

#[derive(Default)]
struct Parser<'a> {
    forms: Forms,
    names: FxHashMap<&'a str, Terms>,
    components: u64,
    groups: Vec<Vec<usize>>,
    budget: Budget,
    /// All that has been charged, and the part of it that games and boards take.
    bytes: usize,
    own_bytes: usize,
    stopped: Option<Stop>,
}

impl<'a> Parser<'a> {
    /// Terms joined by `+`. Where `numbers_are_heaps`, a bare number is a nim-heap.
    fn sum(&mut self, cursor: &mut Cursor<'a>, numbers_are_heaps: bool) -> Parse<Terms> {
        let mut terms = Terms::new();
        loop {
            // Definitions inside braces would nest without brackets, past the limit on depth.
            while !numbers_are_heaps && self.definition(cursor)? {}
            cursor.skip_space();
            let start = cursor.at;
            let copies = copies(cursor)?;
            let term = self.term(cursor, numbers_are_heaps)?;
            self.add(&mut terms, term, copies, cursor, start)?;
            if !cursor.eat('+') {
                return Ok(terms);
            }
        }
    }

    fn add(
        &mut self,
        terms: &mut Terms,
        term: Terms,
        copies: u64,
        cursor: &Cursor,
        start: usize,
    ) -> Parse<()> {
        self.count(term.iter().map(|(part, _)| part.leaves().len() as u64).sum(), cursor, start)?;
        for (component, inner_copies) in term.into_iter().filter(|_| copies > 0) {
            let total = inner_copies.checked_mul(copies).filter(|&total| total <= MAX_SIZE);
            let too_many = || cursor.error_from(start, format!("a term has at most {MAX_SIZE} copies"));
            terms.push((component, total.ok_or_else(too_many)?));
        }
        Ok(())
    }

    /// Adds to `terms` a sum that may have misère groups. Returns the terms of each summand.
    fn grouped_sum(&mut self, cursor: &mut Cursor<'a>, terms: &mut Terms) -> Parse<Vec<Range<usize>>> {
        let mut summands = Vec::new();
        loop {
            while self.definition(cursor)? {}
            cursor.skip_space();
            let (start, first, first_group) = (cursor.at, terms.len(), self.groups.len());
            let copies = copies(cursor)?;
            if opens_group(cursor) {
                self.grouped_sum(cursor, terms)?;
                cursor.expect(')')?;
                self.groups.push((first..terms.len()).collect());
                let (members, groups) = (terms.split_off(first), self.groups.split_off(first_group));
                let size = groups.iter().map(|group| group.len() as u64 + 1).sum::<u64>();
                self.count(copies.saturating_mul(size).min(MAX_SIZE), cursor, start)?;
                for _ in 0..copies {
                    self.groups.extend(
                        groups
                            .iter()
                            .map(|group| group.iter().map(|term| term + terms.len() - first).collect()),
                    );
                    terms.extend_from_slice(&members);
                }
            } else {
                let term = self.term(cursor, false)?;
                self.add(terms, term, copies, cursor, start)?;
            }
            summands.push(first..terms.len());
            if !cursor.eat('+') {
                return Ok(summands);
            }
        }
    }

    /// The rest of `; misere{1,2},{2,3}`: groups by the numbers of their summands.
    fn numbered_groups(&mut self, cursor: &mut Cursor<'a>, summands: &[Range<usize>]) -> Parse<()> {
        loop {
            let start = cursor.at;
            if !["", "misere", "misère"].contains(&identifier(cursor).to_lowercase().as_str())
                || !cursor.eat('{')
            {
                return Err(cursor.error_from(
                    start,
                    "after `;` come misère groups by the numbers of their terms, as in misere{1,2},{2,3}",
                ));
            }
            let numbers = cursor.numbers(
                '}',
                "the number of a term, of those joined by `+`,",
                1..=summands.len() as u64,
            )?;
            let group: Vec<usize> = numbers
                .iter()
                .sorted()
                .dedup()
                .flat_map(|&number| summands[number as usize - 1].clone())
                .collect();
            self.count(group.len() as u64 + 1, cursor, start)?;
            self.groups.push(group);
            let _separated = cursor.eat(',') || cursor.eat(';');
            if cursor.rest().trim().is_empty() {
                return Ok(());
            }
        }
    }

    fn count(&mut self, components: u64, cursor: &Cursor, start: usize) -> Parse<()> {
        self.components += components;
        if self.components > MAX_COMPONENTS {
            return Err(
                cursor.error_from(start, format!("the text spells out over {MAX_COMPONENTS} components"))
            );
        }
        // A list grows by doubling, and is then copied.
        self.charge(components as usize * 3 * size_of::<(Component, u64)>(), cursor)
    }

    /// Counts a game or a board, which a few characters can make large.
    fn count_bytes(&mut self, bytes: usize, cursor: &Cursor, start: usize) -> Parse<()> {
        self.own_bytes += bytes;
        if self.own_bytes > MAX_BYTES {
            let cause = "the games and boards of the text take over 256 MiB; write copies as `1000 x …`";
            return Err(cursor.error_from(start, cause));
        }
        self.charge(bytes, cursor)
    }

    fn charge(&mut self, bytes: usize, cursor: &Cursor) -> Parse<()> {
        let is_due = self.bytes % BYTES_PER_POLL + bytes >= BYTES_PER_POLL;
        self.bytes += bytes;
        self.stopped = self.stopped.or_else(|| is_due.then(|| self.budget.admit(self.bytes).err())?);
        self.stopped.map_or(Ok(()), |stop| Err(cursor.error(Halt::Stopped(stop).to_string())))
    }

    /// Takes `let A = …;`, if that comes next.
    fn definition(&mut self, cursor: &mut Cursor<'a>) -> Parse<bool> {
        let start = cursor.at;
        if !identifier(cursor).eq_ignore_ascii_case("let") {
            cursor.at = start;
            return Ok(false);
        }
        let name = identifier(cursor);
        if name.is_empty() {
            return Err(cursor.expected("a name"));
        }
        cursor.expect('=')?;
        let terms = self.sum(cursor, true)?;
        cursor.expect(';')?;
        self.names.insert(name, terms);
        Ok(true)
    }

    fn term(&mut self, cursor: &mut Cursor<'a>, numbers_are_heaps: bool) -> Parse<Terms> {
        let start = cursor.at;
        if heaps::is_code_next(cursor) {
            return self.heaps(cursor);
        }
        match cursor.peek() {
            Some('{') => self.braces(cursor),
            Some('(') => {
                cursor.bump();
                let terms = self.sum(cursor, numbers_are_heaps)?;
                cursor.expect(')')?;
                Ok(terms)
            }
            Some('*' | '∗') => {
                cursor.bump();
                Ok(once_each(compact::after_star(cursor, &mut self.forms)?))
            }
            Some('0'..='9' | '-') => {
                let size = cursor.number("a heap size", 0..=MAX_SIZE)?;
                if !numbers_are_heaps {
                    let cause = format!(
                        "a bare number is no game: a nim-heap is written *{size}, copies are written {size} x …, and a code has a point, as in 0.77"
                    );
                    return Err(cursor.error_from(start, cause));
                }
                Ok(once_each(nim_heap(size)))
            }
            Some(c) if c.is_alphabetic() => {
                if let Some(terms) = self.names.get(identifier(cursor)) {
                    return Ok(terms.clone());
                }
                cursor.at = start;
                if opens_group(cursor) {
                    return Err(cursor.error_from(
                        start,
                        "a misère group cannot stand inside braces, other brackets or `let`",
                    ));
                }
                let name = cursor.name();
                if name == "pass" && cursor.eat('(') {
                    return self.pass(cursor, start);
                }
                let Some(entry) = REGISTRY.iter().find(|entry| letters(entry.info.name) == name) else {
                    cursor.at = start;
                    return self
                        .heaps(cursor)
                        .map_err(|fault| self.wrong_case(cursor, start).unwrap_or(fault));
                };
                let terms = (entry.read)(cursor)?.into_iter();
                let terms: Terms =
                    terms.filter_map(|(part, copies)| Some((Component::of_part(part)?, copies))).collect();
                let graphs = terms.iter().filter_map(|(part, _)| part.shared_graph());
                let graphs = graphs.dedup_by(|a, b| std::ptr::eq(*a, *b)).map(Network::bytes);
                self.count_bytes(
                    terms.iter().map(|(part, _)| part.bytes()).chain(graphs).sum(),
                    cursor,
                    start,
                )?;
                Ok(terms)
            }
            _ => Err(cursor.expected("a game")),
        }
    }

    /// The fault, if the name at `start` is one from `let` but for its letter case.
    fn wrong_case(&self, cursor: &mut Cursor, start: usize) -> Option<NotationError> {
        cursor.at = start;
        let typed = identifier(cursor);
        let defined = self.names.keys().filter(|name| name.to_lowercase() == typed.to_lowercase()).min()?;
        let cause =
            format!("`{typed}` is not defined, but `{defined}` is; letter case counts in a name from `let`");
        Some(cursor.error_from(start, cause))
    }

    /// A heap game with its heaps, such as `kayles(4,5)`.
    fn heaps(&mut self, cursor: &mut Cursor) -> Parse<Terms> {
        let start = cursor.at;
        let game = heap_game(cursor)?;
        self.count_bytes(game.heap_game().map_or(size_of::<HeapGame>(), |game| game.bytes()), cursor, start)?;
        if !cursor.eat('(') {
            return Err(cursor.expected("the end, or heap sizes in round brackets"));
        }
        let sizes = cursor.numbers(')', "a heap size", 0..=game.largest_heap().0)?;
        Ok(game.sum(sizes.into_iter().map(Heap)).expect("the heaps are within the limit").terms)
    }

    fn braces(&mut self, cursor: &mut Cursor<'a>) -> Parse<Terms> {
        cursor.bump();
        let options = cursor.list('}', |cursor| self.each_copy(cursor, true))?;
        Ok(self.forms.intern(options).into_iter().map(|component| (component, 1)).collect())
    }

    /// As [`Parser::sum`], with each copy listed.
    fn each_copy(&mut self, cursor: &mut Cursor<'a>, numbers_are_heaps: bool) -> Parse<Vec<Component>> {
        let (start, mut parts) = (cursor.at, Vec::new());
        for (component, copies) in self.sum(cursor, numbers_are_heaps)? {
            self.count(
                copies.saturating_mul(component.leaves().len() as u64).min(MAX_SIZE) - 1,
                cursor,
                start,
            )?;
            parts.extend(std::iter::repeat_n(component, copies as usize));
        }
        Ok(parts)
    }

    /// What follows `pass(`.
    fn pass(&mut self, cursor: &mut Cursor<'a>, start: usize) -> Parse<Terms> {
        fn depth(component: &Component) -> usize {
            let Component::Pass(parts) = component else { return 0 };
            1 + parts.iter().map(depth).max().unwrap_or(0)
        }
        let passing = Component::with_pass(self.each_copy(cursor, false)?);
        cursor.expect(')')?;
        if passing.iter().any(|passing| depth(passing) > MAX_PASSES) {
            return Err(cursor.error_from(start, format!("passes nest at most {MAX_PASSES} deep")));
        }
        Ok(once_each(passing.into_iter().collect()))
    }
}
