//! What follows `*`: a nim-heap, Conway's compact form of a game, or CGSuite's list of options, as in `*[[4,2],1]`.
//!
//! In compact form a digit is a nim-heap and juxtaposition lists options. Subscripts apply from the
//! left: `#` makes the game whose only option is what came before, and a digit adds that nim-heap.

use crate::rules::{Component, Forms, MAX_SIZE};
use crate::syntax::{Cursor, Parse};

type Sum = Vec<Component>;

pub(super) fn after_star(cursor: &mut Cursor, forms: &mut Forms) -> Parse<Sum> {
    let start = cursor.at;
    let digits = cursor.take_while(|c| c.is_ascii_digit());
    let is_compact = cursor.peek().is_some_and(|c| matches!(c, '(' | '[' | '&' | '#' | '₊' | '₀'..='₉'));
    cursor.at = start;
    if !is_compact {
        let is_star_alone = digits.is_empty()
            && !cursor.rest().trim_start().starts_with(|c: char| c.is_ascii_digit() || c == '-');
        return Ok(nim_heap(if is_star_alone { 1 } else { cursor.number("a heap size", 0..=MAX_SIZE)? }));
    }
    if cursor.peek() == Some('[') && is_list_next(cursor) {
        return list(cursor, forms);
    }
    if cursor.eat_adjacent('[') { options(cursor, forms, Some(']')) } else { options(cursor, forms, None) }
}

/// Whether the square brackets that come next have a comma, or open with another, as no compact form does.
fn is_list_next(cursor: &mut Cursor) -> bool {
    let start = cursor.at;
    cursor.bump_group();
    let inside = &cursor.taken_since(start)[1..];
    cursor.at = start;
    inside.contains(',') || inside.trim_start().starts_with(['[', ']'])
}

/// A number, or the game with the options in square brackets.
fn list(cursor: &mut Cursor, forms: &mut Forms) -> Parse<Sum> {
    if !cursor.eat('[') {
        let _is_starred = cursor.eat('*');
        return Ok(nim_heap(cursor.number("a heap size, or options in square brackets", 0..=MAX_SIZE)?));
    }
    let options = cursor.list(']', |cursor| list(cursor, forms))?;
    Ok(forms.intern(options).into_iter().collect())
}

pub(super) fn nim_heap(size: u64) -> Sum {
    (size > 0).then_some(Component::Nim(size)).into_iter().collect()
}

/// Juxtaposed options, up to `close`. One item alone stands for itself.
fn options(cursor: &mut Cursor, forms: &mut Forms, close: Option<char>) -> Parse<Sum> {
    let mut items = Vec::new();
    loop {
        if close.is_some() {
            cursor.skip_space();
        }
        let item = if cursor.eat_adjacent('(') {
            options(cursor, forms, Some(')'))?
        } else if let Some(size) = size(cursor)? {
            nim_heap(size)
        } else {
            break;
        };
        items.push(with_subscripts(cursor, forms, item)?);
    }
    if items.is_empty() || close.is_some_and(|close| !cursor.eat(close)) {
        return Err(cursor.expected("an option in compact form, as in *[2#0]"));
    }
    Ok(if items.len() == 1 { items.remove(0) } else { forms.intern(items).into_iter().collect() })
}

/// One digit, or `&12;` for a larger number.
fn size(cursor: &mut Cursor) -> Parse<Option<u64>> {
    if cursor.eat_adjacent('&') {
        let size = cursor.number("a heap size", 0..=MAX_SIZE)?;
        cursor.expect(';')?;
        return Ok(Some(size));
    }
    Ok(cursor.peek().and_then(|c| c.to_digit(10)).inspect(|_| cursor.bump()).map(u64::from))
}

fn with_subscripts(cursor: &mut Cursor, forms: &mut Forms, mut game: Sum) -> Parse<Sum> {
    let mut in_brackets = false;
    loop {
        if cursor.eat_adjacent('#') || cursor.eat_adjacent('₊') {
            game = forms.intern(vec![game]).into_iter().collect();
        } else if let Some(digit @ '₀'..='₉') = cursor.peek() {
            cursor.bump();
            game.extend(nim_heap(u64::from(digit) - u64::from('₀')));
        } else if cursor.eat_adjacent(if in_brackets { ']' } else { '[' }) {
            in_brackets = !in_brackets;
        } else if !in_brackets {
            return Ok(game);
        } else if cursor.peek() == Some('-') {
            return Err(
                cursor.error("a difference of games does not say what the options are; list them in braces")
            );
        } else {
            let added = size(cursor)?.ok_or_else(|| cursor.expected("`#` or a digit in the subscript"))?;
            game.extend(nim_heap(added));
        }
    }
}
