//! The modules of the library use one another in one direction only.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use itertools::Itertools;
use petgraph::algo::tarjan_scc;
use petgraph::graphmap::DiGraphMap;

/// For each module of a directory, those beside it that it uses.
type Uses = BTreeMap<String, BTreeSet<String>>;

struct Source {
    /// From the crate's root.
    module: Vec<String>,
    /// Without comments and unit tests.
    code: String,
}

fn sources(path: &Path, mut module: Vec<String>) -> Vec<Source> {
    let name = path.file_stem().unwrap().to_str().unwrap();
    module.extend((!["src", "lib", "mod"].contains(&name)).then(|| name.to_owned()));
    if name == "tests" {
        Vec::new()
    } else if path.is_dir() {
        path.read_dir().unwrap().flat_map(|entry| sources(&entry.unwrap().path(), module.clone())).collect()
    } else {
        let text = std::fs::read_to_string(path).unwrap();
        let lines = text.lines().take_while(|line| !line.starts_with("mod tests {"));
        vec![Source { module, code: lines.filter(|line| !line.trim_start().starts_with("//")).join(" ") }]
    }
}

fn is_in_name(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// Takes a path such as `a::{b, c::d}` from the start of `text`, and gives all that it names.
fn read_paths(text: &mut &str) -> Vec<Vec<String>> {
    if let Some(inside) = text.strip_prefix('{') {
        let mut paths = Vec::new();
        *text = inside;
        while !text.starts_with('}') {
            *text = text.trim_start_matches([',', ' ']);
            paths.extend(read_paths(text));
            *text = text.trim_start_matches(|c| c != ',' && c != '}');
        }
        *text = &text[1..];
        return paths;
    }
    let (name, rest) = text.split_at(text.find(|c| !is_in_name(c)).unwrap_or(text.len()));
    *text = rest.strip_prefix("::").unwrap_or(rest);
    let tails = if rest.starts_with("::") { read_paths(text) } else { vec![Vec::new()] };
    tails.into_iter().map(|tail| [vec![name.to_owned()], tail].concat()).collect()
}

impl Source {
    /// Each path that starts with `crate` or `super`, from the crate's root.
    fn paths(&self) -> Vec<Vec<String>> {
        let starts = ["crate::", "super::"].into_iter().flat_map(|start| self.code.match_indices(start));
        let starts =
            starts.filter(|&(at, _)| !self.code[..at].ends_with("::") && !self.code[..at].ends_with("(in "));
        let absolute = |path: Vec<String>| {
            let ups = path.iter().take_while(|name| *name == "super").count();
            if ups == 0 {
                path[1..].to_vec()
            } else {
                [&self.module[..self.module.len() - ups], &path[ups..]].concat()
            }
        };
        starts.flat_map(|(at, _)| read_paths(&mut &self.code[at..])).map(absolute).collect()
    }

    fn defines(&self, name: &str) -> bool {
        self.code.match_indices(name).any(|(at, _)| {
            let is_after = |item| self.code[..at].ends_with(item);
            ["struct ", "enum ", "trait ", "const ", "static "].into_iter().any(is_after)
                && !self.code[at + name.len()..].starts_with(is_in_name)
        })
    }
}

fn uses(sources: &[Source], directory: &[&str]) -> Uses {
    let child = |path: &[String]| {
        path.get(directory.len()).filter(|_| path[..directory.len()] == *directory).cloned()
    };
    // A name that is no module is a re-export, and stands for the module that defines it.
    let owner = |name: String| {
        let children = || sources.iter().filter_map(|source| Some((child(&source.module)?, source)));
        let found = children().find(|(child, _)| *child == name);
        found.or_else(|| children().find(|(_, source)| source.defines(&name))).map(|(child, _)| child)
    };
    let (mut uses, mut owners) = (Uses::new(), BTreeMap::new());
    for source in sources {
        let Some(user) = child(&source.module) else { continue };
        let used = source.paths().into_iter().filter_map(|path| {
            owners.entry(child(&path)?).or_insert_with_key(|name| owner(name.clone())).clone()
        });
        uses.entry(user).or_default().extend(used);
    }
    uses
}

fn cycles(uses: &Uses) -> Vec<Vec<&str>> {
    let edges = uses.iter().flat_map(|(user, used)| used.iter().map(move |used| (&**user, &**used)));
    let mut knots = tarjan_scc(&DiGraphMap::<_, ()>::from_edges(edges));
    knots.retain(|knot| knot.len() > 1);
    knots
}

#[test]
fn no_modules_use_each_other() {
    let mut knots = Vec::new();
    for name in ["mexwell-games", "mexwell-checker", "mexwell-core", "mexwell-store", "mexwell"] {
        let sources =
            sources(&PathBuf::from_iter([env!("CARGO_MANIFEST_DIR"), "..", name, "src"]), Vec::new());
        assert!(uses(&sources, &[]).values().any(|used| !used.is_empty()), "nothing was read in {name}");
        let directories = sources.iter().filter_map(|source| Some(source.module.split_last()?.1));
        for directory in
            directories.unique().map(|directory| directory.iter().map(String::as_str).collect_vec())
        {
            let mut uses = uses(&sources, &directory);
            if name == "mexwell-checker" && directory.is_empty() {
                // A file may hold any kind of rule, and a rule's proof may read the file. The list of kinds closes that loop.
                uses.remove("rule").unwrap();
            }
            knots.extend(cycles(&uses).iter().map(|knot| format!("{name} {directory:?}: {knot:?}")));
        }
    }
    assert!(knots.is_empty(), "these use each other: {knots:#?}");
}

#[test]
fn a_cycle_is_seen_through_braces_and_re_exports() {
    let source = |module: &str, code: &str| Source {
        module: module.split('/').map(str::to_owned).collect(),
        code: code.to_owned(),
    };
    let sources = [
        source("a", "use crate::{ c::{self, X as Y}, b::inner::f, }; pub struct A;"),
        source("b/inner", "fn f(_: super::super::A) {}"),
        source("c", "pub struct X;"),
    ];
    assert_eq!(cycles(&uses(&sources, &[])).concat().into_iter().sorted().collect_vec(), ["a", "b"]);
}
