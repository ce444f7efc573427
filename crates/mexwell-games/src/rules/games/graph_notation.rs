//! Graphs as they are written: a list of edges, chains of edges such as `a-b-c`, lone vertices, and one named graph.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::named_graph::NamedGraph;
use super::network::{is_name_character, vertex_notation};
use crate::syntax::{Cursor, Parse};

pub(super) struct Graph {
    /// Sorted, so that a graph is the same however its edges were listed.
    pub names: Vec<String>,
    pub edges: Vec<(u32, u32)>,
}

fn vertex(cursor: &mut Cursor) -> Parse<String> {
    cursor.skip_space();
    if cursor.peek() == Some('"') {
        let start = cursor.at;
        cursor.bump_group();
        return serde_json::from_str(cursor.taken_since(start))
            .map_err(|_| cursor.error_from(start, "a name in quotes is written as in JSON"));
    }
    match cursor.take_while(is_name_character) {
        "" => Err(cursor.expected("a vertex")),
        name => Ok(name.to_owned()),
    }
}

/// Reads up to `;` or `)`. The vertex `first` is there in any case, with the number 0; it is the first of a named graph.
pub(super) fn graph(cursor: &mut Cursor, is_directed: bool, first: Option<&str>) -> Parse<Graph> {
    let mut numbers: FxHashMap<String, u32> = first.map(|name| (name.to_owned(), 0)).into_iter().collect();
    let (mut edges, mut has_named_graph) = (Vec::new(), false);
    loop {
        cursor.skip_space();
        if matches!(cursor.peek(), Some(';' | ')')) {
            break;
        }
        let start = cursor.at;
        if let Some(named) = NamedGraph::read(cursor)? {
            if std::mem::replace(&mut has_named_graph, true) {
                let cause =
                    "two named graphs would share the names of their vertices; write a sum of two games";
                return Err(cursor.error_from(start, cause));
            }
            let number = |vertex| {
                let name =
                    first.filter(|_| vertex == 0).map_or_else(|| named.vertex_name(vertex), str::to_owned);
                let count = numbers.len() as u32;
                *numbers.entry(name).or_insert(count)
            };
            let vertices = (0..named.order()).map(number).collect_vec();
            edges.extend(named.edges().map(|(later, earlier)| (vertices[later], vertices[earlier])));
            cursor.eat(',');
            continue;
        }
        let mut previous = None;
        loop {
            let count = numbers.len() as u32;
            let number = *numbers.entry(vertex(cursor)?).or_insert(count);
            edges.extend(previous.replace(number).map(|previous| (previous, number)));
            cursor.skip_space();
            let start = cursor.at;
            match cursor.take_while(|c| "->→–".contains(c)) {
                "" => break,
                ">" | "->" | "→" => {}
                "-" | "--" | "–" if !is_directed => {}
                _ if is_directed => {
                    return Err(
                        cursor.error_from(start, "a coin slides one way, so write an arrow, as in B>A")
                    );
                }
                _ => return Err(cursor.error_from(start, "an edge is written a-b")),
            }
        }
        cursor.eat(',');
    }
    let sorted = numbers.into_iter().sorted_by(|(a, _), (b, _)| {
        (Some(&**a) != first, a.len(), a).cmp(&(Some(&**b) != first, b.len(), b))
    });
    let (names, old): (Vec<String>, Vec<u32>) = sorted.unzip();
    let mut new = vec![0; names.len()];
    old.iter().zip(0..).for_each(|(&old, number)| new[old as usize] = number);
    Ok(Graph { names, edges: edges.iter().map(|&(a, b)| (new[a as usize], new[b as usize])).collect() })
}

/// Reads an undirected graph, perhaps `;` and its ground, and the `)`. The ground, which is `0` otherwise, gets the number 0.
pub(super) fn rooted_graph(cursor: &mut Cursor) -> Parse<Graph> {
    let start = cursor.at;
    let on_zero = graph(cursor, false, Some("0"))?;
    if cursor.eat(')') {
        return Ok(on_zero);
    }
    cursor.at = start;
    let Graph { mut names, edges } = graph(cursor, false, None)?;
    let start = cursor.at;
    let [ground] = chosen_vertices(cursor, &names, "graph")?[..] else {
        return Err(cursor.error_from(start, "one vertex is the ground; give all that touch it one name"));
    };
    names[..=ground as usize].rotate_right(1);
    let moved = |vertex: u32| if vertex == ground { 0 } else { vertex + u32::from(vertex < ground) };
    Ok(Graph { names, edges: edges.into_iter().map(|(a, b)| (moved(a), moved(b))).collect() })
}

/// Reads what follows a graph: perhaps `;` and a list of its vertices, and the `)`. No list means all of them.
/// `whole` is the game's word for the graph.
pub(super) fn chosen_vertices(cursor: &mut Cursor, names: &[String], whole: &str) -> Parse<Vec<u32>> {
    if !cursor.eat(';') {
        cursor.expect(')')?;
        return Ok((0..names.len() as u32).collect());
    }
    let (numbers, mut vertices): (FxHashMap<&String, u32>, _) = (names.iter().zip(0..).collect(), Vec::new());
    while !cursor.eat(')') {
        let (start, name) = (cursor.at, vertex(cursor)?);
        let missing =
            || cursor.error_from(start, format!("the {whole} has no vertex {}", vertex_notation(&name)));
        vertices.push(*numbers.get(&name).ok_or_else(missing)?);
        cursor.eat(',');
    }
    Ok(vertices)
}
