//! Pieces of LaTeX that need no package. Users' text stays text in all of them.

use itertools::Itertools;

/// The digits that fit across an article's page in a small table, where a column's padding is worth one more.
const DIGITS_PER_LINE: usize = 70;

/// A document around `body`, with marks for what to copy into a paper.
pub(crate) fn document(body: &str) -> String {
    let theorem = if body.contains("\\begin{theorem}") { "\\newtheorem{theorem}{Theorem}\n" } else { "" };
    format!(
        "\\documentclass{{article}}\n{theorem}\\begin{{document}}\n% Copy from here.\n\n{body}\n% Copy to here.\n\\end{{document}}\n"
    )
}

/// How many columns of so many characters fit beside a first one of `side`.
pub(crate) fn columns_that_fit(width: usize, side: usize) -> usize {
    (DIGITS_PER_LINE.saturating_sub(side + 1) / (width + 1)).max(1)
}

/// A table, cut into several if it is too long for a page. Its cells are LaTeX already.
pub(crate) fn table(columns: &str, header: Vec<String>, rows: impl Iterator<Item = Vec<String>>) -> String {
    // A cell that is a paragraph may take four lines.
    let (rows, rows_per_page) = (rows.collect_vec(), if columns.contains('p') { 10 } else { 40 });
    let part = |rows: &[Vec<String>]| {
        format!(
            "\\begin{{center}}\\small\\setlength{{\\tabcolsep}}{{2.3pt}}\n\\begin{{tabular}}{{{columns}}}\n{} \\\\ \\hline\n{}\\end{{tabular}}\n\\end{{center}}\n",
            header.join(" & "),
            rows.iter().map(|row| row.join(" & ") + " \\\\\n").format("")
        )
    };
    rows.chunks(rows_per_page).map(part).collect()
}

/// Items of plain text after an `opening` that is LaTeX already. Without items, nothing.
pub(crate) fn list(opening: &str, items: &[String]) -> String {
    match items.iter().map(|item| format!("\\item {}\n", text(item))).join("") {
        none if none.is_empty() => none,
        items => format!("{opening}\n\\begin{{itemize}}\n{items}\\end{{itemize}}\n"),
    }
}

/// Lines of plain text whose characters stand in columns.
pub(crate) fn aligned(lines: &[String]) -> String {
    let line = |line: &String| format!("\\mbox{{{}}}", line.split(' ').map(text).format("\\ "));
    format!(
        "\\begin{{flushleft}}\\ttfamily\\small\\frenchspacing\n{}\n\\end{{flushleft}}\n",
        lines.iter().map(line).format("\\\\\n")
    )
}

/// A genus such as `4^146`, with any star after it.
pub(crate) fn genus(symbol: &str) -> String {
    let (value, exponents) = symbol.trim_end_matches('*').split_once('^').expect("a genus has exponents");
    format!("${value}^{{{exponents}}}{}$", if symbol.ends_with('*') { "{\\ast}" } else { "" })
}

/// Plain text, for outside formulas.
pub fn text(text: &str) -> String {
    let character = |c: char| match c {
        '#' | '$' | '%' | '&' | '_' | '{' | '}' => format!("\\{c}"),
        'è' => "\\`e".to_owned(),
        '…' => "\\dots{}".to_owned(),
        '\\' | '^' | '~' | '<' | '>' | '|' | '"' | '*' => format!("${}$", sign(c)),
        _ if c.is_ascii_graphic() => c.to_string(),
        _ if c.is_whitespace() => " ".to_owned(),
        _ => format!("${}$", sign(c)),
    };
    // TeX would join these into one sign.
    let is_ligature = |(before, c)| matches!((before, c), ('-', '-') | ('\'', '\'') | ('`' | '?' | '!', '`'));
    let pairs = std::iter::once(' ').chain(text.chars()).tuple_windows();
    pairs
        .map(|pair| if is_ligature(pair) { format!("{{\\kern0pt}}{}", pair.1) } else { character(pair.1) })
        .collect()
}

/// A game or a position, for inside a formula: `2 x kayles(4) + *3` is set as 2 × kayles(4) + ∗3.
pub(crate) fn notation(text: &str) -> String {
    const JOINING: [&str; 6] = ["if", "and", "or", "not", "mod", "xor"];
    let characters = text.chars().collect_vec();
    let runs = characters.chunk_by(|a, b| {
        a.is_ascii_alphabetic() && b.is_ascii_alphabetic() || a.is_ascii_digit() && b.is_ascii_digit()
    });
    let runs = runs.map(String::from_iter).collect_vec();
    let (mut written, mut line_start) = (String::new(), 0);
    for (at, run) in runs.iter().enumerate() {
        let first = |offset: isize| at.checked_add_signed(offset).and_then(|at| runs.get(at)?.chars().next());
        let are_both = |is: fn(&char) -> bool| [-1, 1].map(first).iter().all(|c| c.as_ref().is_some_and(is));
        let c = first(0).expect("a run is not empty");
        let is_exponent = |offset| {
            first(offset) == Some('^') && first(offset + 1).is_some_and(|c| c.is_ascii_alphanumeric())
        };
        written += &match run.as_str() {
            _ if is_exponent(0) => String::new(),
            _ if is_exponent(-1) => format!("{{}}^{{{run}}}"),
            "x" if are_both(char::is_ascii_digit) || are_both(char::is_ascii_whitespace) => {
                "\\times ".to_owned()
            }
            "-" if first(-1).is_some()
                && first(1).is_some_and(|c| c.is_alphabetic())
                && runs[at + 1].len() > 1 =>
            {
                "\\mbox{-}".to_owned()
            }
            "!" | "<" | ">" if first(1) == Some('=') => sign(['≠', '≤', '≥']["!<>".find(c).unwrap_or(0)]),
            "=" if first(-1).is_some_and(|c| "!<>".contains(c)) => String::new(),
            " " if [at.wrapping_sub(1), at + 1]
                .iter()
                .any(|&at| runs.get(at).is_some_and(|word| JOINING.contains(&word.as_str()))) =>
            {
                "\\ ".to_owned()
            }
            " " if are_both(char::is_ascii_alphanumeric) && runs[at - 1] != "x" && runs[at + 1] != "x" => {
                "\\ ".to_owned()
            }
            _ if c.is_ascii_digit() || c.is_ascii_lowercase() && run.len() == 1 => run.clone(),
            _ if c.is_ascii_alphabetic() => format!("\\mathrm{{{run}}}"),
            _ => sign(c),
        };
        // TeX reads lines of a limited length.
        if written.len() > line_start + 400 {
            written += "%\n";
            line_start = written.len();
        }
    }
    written
}

/// Any character but a letter or a digit of ASCII, for inside a formula.
fn sign(c: char) -> String {
    const GREEK: &str = "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho \
        varsigma sigma tau upsilon phi chi psi omega";
    let command = match c {
        '(' | ')' | '.' | '+' | '=' | '-' | '!' | '?' | ':' | '|' => return c.to_string(),
        ',' | ';' | '/' => return format!("{c}\\allowbreak "),
        '[' | ']' | '<' | '>' => return format!("{{{c}}}"),
        '#' | '$' | '%' | '&' | '_' | '{' | '}' => return format!("\\{c}"),
        '"' | '\'' | '`' | '@' => return format!("\\mbox{{\\texttt{{{c}}}}}"),
        // LaTeX builds these from accents, in any font.
        'À'..='ž' if !"Ð×Þð÷þĄąĐđĘęĦħĮįĸĿŀŉŊŋŦŧŲų".contains(c) => {
            return format!("\\mbox{{{c}}}");
        }
        _ if c.is_whitespace() => return " ".to_owned(),
        'ο' => return "o".to_owned(),
        'α'..='ω' => GREEK.split_whitespace().nth(c as usize - 'α' as usize).expect("there are 25"),
        '*' | '∗' => "ast",
        '\\' => "backslash",
        '^' => "wedge",
        '~' => "sim",
        '×' => "times",
        '·' => "cdot",
        '…' => "ldots",
        'Φ' => "Phi",
        '⊕' => "oplus",
        '∞' => "infty",
        '→' => "to",
        '≤' => "le",
        '≥' => "ge",
        '≠' => "ne",
        '√' => "surd",
        '⌊' => "lfloor",
        '⌋' => "rfloor",
        '–' | '−' => return "\\mbox{--}".to_owned(),
        _ => return format!("\\mbox{{[U+{:04X}]}}", u32::from(c)),
    };
    format!("{{\\{command}}}")
}
