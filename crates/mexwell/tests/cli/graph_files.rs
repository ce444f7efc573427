//! `@FILE`: a graph is read as it was meant, or refused with the cause.

use serde_json::{Value, json};

use crate::support::Shell;

/// The position that `text` gives in `game`, and how it was read.
fn read(shell: &Shell, game: &str, text: &str) -> (Value, Value) {
    shell.write("graph.txt", text);
    let ran = shell.run(&format!("solve {game}(@graph.txt) --json"));
    assert_eq!(ran.status, 0, "{text}: {}", ran.err);
    let answer = ran.json();
    (answer["position"].clone(), answer["graphs"][0].clone())
}

#[track_caller]
fn assert_read_as(shell: &Shell, text: &str, format: &str, graph: &str) {
    let (position, reading) = read(shell, "node-kayles", text);
    assert_eq!(position, format!("node-kayles({graph})"), "{text}");
    assert_eq!(reading["format"], format, "{text}");
}

#[test]
fn a_directed_graph_is_read_as_people_save_it() {
    let shell = Shell::new();
    for text in [
        "B A\nC A\nC B",
        "```\nB A\nC A\nC B\n```\n",
        "\u{feff}# my board\r\n\r\nB,A\r\nC -> A  # a note\r\n\tC\tB\r\n,\r\n",
        "Board for the coin game\nC -> B -> A\nC > A;\n",
        "Source;Target\n\"B\";\"A\"\nC;A\nC;B\n",
        "To,From\nA,B\nA,C\nB,C\n",
        "My board,,\nId,Source,Target,Weight\n0,B,A,1\n1,C,A,\n2,C,B,0.5\n",
        "B A 2\nC A -1\nC B 1e3\n",
        "B A {'weight': 2, 'colour': '#fff'}\nC A {}\nC B {\"a\": {}}\n",
        "/* dot */ strict digraph \"g\" {\n rankdir=LR; node [shape=box, label=\"]\"]\n B:n -> A; C -> {A B} [color=red]; B -> A }",
        "<graphml><graph edgedefault='directed'><node id='A'/><edge source='B' target='A'/>\
         <edge source='C' target='A'/><edge source='C' target='B'/></graph></graphml>",
    ] {
        let (position, reading) = read(&shell, "coins", text);
        assert_eq!(position, "coins(B>A,C>A,C>B; A,B,C)", "{text}");
        assert_eq!(json!([reading["vertices"], reading["edges"]]), json!([3, 3]), "{text}");
    }
    assert_eq!(read(&shell, "coins", "&DI?AO?\n").0, "coins(0>2,0>4,3>1,3>4; 0,1,2,3,4)");
}

#[test]
fn a_heading_does_not_become_an_edge() {
    let shell = Shell::new();
    for heading in
        ["id_1,id_2", "u,v", "V1,V2", "node1,node2", "FromNodeId,ToNodeId", "\"from\",\"to\"", "A path\nx,y"]
    {
        let (position, reading) = read(&shell, "node-kayles", &format!("{heading}\n0,1\n1,2\n2,3\n"));
        assert_eq!(position, "node-kayles(0-1,1-2,2-3)", "{heading}");
        assert!(reading["remarks"].to_string().contains("taken as a heading"), "{heading}");
    }
    let (_, reading) = read(&shell, "node-kayles", "from,to\n0,1\n1,\n2,3\n");
    assert!(reading["remarks"].to_string().contains("a vertex and no edge"), "{reading}");
    for (text, edges) in
        [("node1,node2\nnode3,node4\n", 2), ("a b\nc d\nd e\n", 3), ("start end\nstart a\n", 2)]
    {
        assert_eq!(read(&shell, "node-kayles", text).1["edges"], edges, "{text}");
    }
}

#[test]
fn each_format_is_read_and_named() {
    let shell = Shell::new();
    for (text, format, graph) in [
        (">>graph6<<DQc\n", "graph6", "0-2,0-4,1-3,3-4"),
        (":Cdv\n", "sparse6", "0-1,1-2,2-3"),
        (">>sparse6<<:Fa@x^\n", "sparse6", "0-1,0-2,1-2,3,4,5-6"),
        ("&DI?AO?\n", "digraph6", "0-2,0-4,1-3,3-4"),
        ("c a path\np edge 4 2\ne 1 2\ne 2 3\n", "DIMACS", "1-2,2-3,4"),
        ("c-----\ncFILE: path\np edge 3 2\nc-----\ne 1 2\ne 2 3\n", "DIMACS", "1-2,2-3"),
        (
            "<?xml version='1.0'?>\n<!DOCTYPE graphml SYSTEM 'graphml.dtd'>\n\
             <graphml><graph><edge source='a' target='b'/></graph></graphml>",
            "GraphML",
            "a-b",
        ),
        (
            "<!DOCTYPE graphml>\n<graphml><graph><edge source='a' target='b'/></graph></graphml>",
            "GraphML",
            "a-b",
        ),
        ("p col 2 2\ne 1 2\ne 2 1\n", "DIMACS", "1-2"),
        ("0 1 2\n1 2 3\n2 3 1\n", "weighted edge list", "0-1,1-2,2-3"),
        ("0;1;2,5\n1;2;0,5\n", "weighted edge list", "0-1,1-2"),
        ("Source,Target,Weight\n0,1,5\n1,2,7\n", "edge list", "0-1,1-2"),
        ("Source,Target,Weight\n0,1,1\n1,2,1\n2,3,1\n", "edge list", "0-1,1-2,2-3"),
        ("node1,node2,colour\n0,1,red\n1,2,blue\n", "edge list", "0-1,1-2"),
        (",u,v,weight,cost\n0,5,6,1,2\n1,6,7,3,4\n", "edge list", "5-6,6-7"),
        ("0 1\n1 0\n", "edge list", "0-1"),
        (",0,1\n0,5,6\n1,6,7\n", "edge list", "5-6,6-7"),
        ("0,1.0\n1,2.000e+00\n", "edge list", "0-1,1-2"),
        ("3\n2\n1\n1 2\n", "edge list", "1-2,3"),
        ("(0, 0) (1, 0) {}\n(0, 0) (0, 1) {}\n", "edge list", r#""(0, 0)"-"(0, 1)","(0, 0)"-"(1, 0)""#),
    ] {
        assert_read_as(&shell, text, format, graph);
    }
}

#[test]
fn a_matrix_is_read_with_or_without_labels() {
    let shell = Shell::new();
    let (letters, from_0, from_1) = ("a-b,b-c,c-d", "0-1,1-2,2-3", "1-2,2-3,3-4");
    // Each is a heading, and what stands before each row.
    let layouts = [
        ("", ["", "", "", ""], from_0),
        ("My path\n\n", ["", "", "", ""], from_0),
        (",a,b,c,d\n", ["a,", "b,", "c,", "d,"], letters),
        ("My path\nname,a,b,c,d\n", ["a,", "b,", "c,", "d,"], letters),
        ("\"\",\"a\",\"b\",\"c\",\"d\"\n", ["\"a\",", "\"b\",", "\"c\",", "\"d\","], letters),
        ("\"a\",\"b\",\"c\",\"d\"\n", ["\"a\",", "\"b\",", "\"c\",", "\"d\","], letters),
        ("", ["a,", "b,", "c,", "d,"], letters),
        ("", ["1,", "2,", "3,", "4,"], from_1),
        ("a,b,c,d\n", ["", "", "", ""], letters),
        ("0,1,2,3\n", ["", "", "", ""], from_0),
        (",0,1,2,3\n", ["0,", "1,", "2,", "3,"], from_0),
        (",a,b,c,d\n", ["0,", "1,", "2,", "3,"], letters),
        (",V1,V2,V3,V4\n", ["1,", "2,", "3,", "4,"], from_1),
    ];
    let styles = [
        (",", "0", "1", "\n"),
        (";", "0", "2,5", "\r\n"),
        ("\t", "FALSE", "TRUE", "\n\n"),
        (" ", "0.000e+00", "1.000e+00", "\n"),
    ];
    for (heading, labels, path) in layouts {
        for (separator, no, yes, end) in styles {
            let mut text = heading.replace(',', separator);
            for (row, label) in labels.iter().enumerate() {
                let entries = [0, 1, 2, 3].map(|column| if row.abs_diff(column) == 1 { yes } else { no });
                text += &format!("{}{}{end}", label.replace(',', separator), entries.join(separator));
            }
            assert_read_as(&shell, &text, "adjacency matrix", path);
        }
    }
    shell.write("p4.csv", ",a,b,c,d\na,0,1,0,0\nb,1,0,1,0\nc,0,1,0,1\nd,0,0,1,0\n");
    assert_eq!(shell.json("solve node-kayles(@p4.csv)")["outcome"], "P");
}

#[test]
fn the_entries_of_a_matrix_are_edges_arrows_or_loops() {
    let shell = Shell::new();
    for (text, graph) in [
        ("0 1 0\n1 0 1\n0 1 0\n", "0-1,1-2"),
        ("010\n101\n010\n", "0-1,1-2"),
        ("0 1 0\n1 0 0\n0 0 0\n", "0-1,2"),
        ("Ann Bob Cleo\n0 1 0\n1 0 1\n0 1 0\n", "Ann-Bob,Bob-Cleo"),
        (",a,b\na,0,1\nb,1,0\n", "a-b"),
        (",c,a,b\na,0,0,1\nb,1,1,0\nc,0,0,1\n", "a-b,b-c"),
    ] {
        assert_eq!(read(&shell, "node-kayles", text).0, format!("node-kayles({graph})"), "{text}");
    }
    let (position, reading) = read(&shell, "coins", ",A,B,C\nA,0,0,0\nB,1,0,0\nC,1,1,0\n");
    assert_eq!(position, "coins(B>A,C>A,C>B; A,B,C)");
    assert!(reading["remarks"].to_string().contains("from rows to columns"), "{reading}");
    let (_, reading) = read(&shell, "hackenbush", "0 2 0 0\n2 1 1 0\n0 1 0 1\n0 0 1 0\n");
    let remarks = ["any entry but 0 is taken as one edge", "the diagonal is taken as loops"];
    assert_eq!(json!([reading["edges"], reading["remarks"]]), json!([4, remarks]));
}

/// The counts and edges are those that Graphviz 2.43 gives.
#[test]
fn dot_is_read_as_graphviz_reads_it() {
    let shell = Shell::new();
    for (text, vertices, edges) in [
        ("strict graph { 0 -- a; a -- 0; a -- a; a -- a }", 2, "0-a,a-a"),
        ("graph { 0 -- a; a -- 0 }", 2, "0-a,a-0"),
        ("graph { subgraph s { a b } 0 -- subgraph s { d } }", 4, "0-a,0-b,0-d"),
        ("graph { subgraph s { a } subgraph t { 0 -- subgraph s { d } } }", 3, "0-d"),
        ("graph { subgraph s { subgraph u { a } } 0 -- subgraph s {} }", 2, "0-a"),
        ("graph { 0 -- b; a -- {} }", 3, "0-b"),
        ("graph { 0 -- \"a\" + \"b\" }", 2, "0-ab"),
        ("graph { 0 -- a [key=x]; a -- 0 [color=red, key=x]; 0 -- a }", 2, "0-a,0-a"),
    ] {
        let (position, reading) = read(&shell, "hackenbush", text);
        assert_eq!(position, format!("hackenbush({edges})"), "{text}");
        assert_eq!(reading["vertices"], vertices, "{text}");
    }
}

#[test]
fn what_may_be_another_graph_is_refused_with_the_cause() {
    let shell = Shell::new();
    for (text, cause) in [
        ("4\n0,1\n1,2\n2,3\n", "line 1 may be a vertex, or the number"),
        ("4\n3\n0 1\n1 2\n2 3\n", "line 1 may be a vertex, or the number"),
        ("3 2\n0 1\n1 2\n", "or the numbers of vertices and edges"),
        ("5 2\n0 1\n1 2\n", "or the numbers of vertices and edges"),
        ("left,right\n0,1\n1,2\n", "line 1, \"left,right\", may be a heading"),
        ("u,v\na,b\nb,c\n", "may be a heading"),
        ("Person,Friend\nAlice,Bob\nBob,Carol\n", "may be a heading"),
        ("Petersen graph\n1,2\n", "line 1 may be a title"),
        ("0 1\n1 2\nEND\n", "line 3, \"END\", is a word"),
        ("New York,Boston\nBoston,Salem\nLos Angeles\n", "may be an edge or one name"),
        ("0,1\n1,NaN\n", "line 2, \"1,NaN\", has a missing value"),
        ("0,1\n#REF!,2\n", "line 2 has a spreadsheet's error"),
        ("Source,Target,Weight\na,b,3\nTotal,,3\n", "line 3 has an edge without one of its ends"),
        ("a b\nb c d\n", "line 2 has 3 fields"),
        ("0 1 2\n1 2\n2\n", "are read with @adjacency:FILE"),
        ("0 1 3\n1 0 2\n2 1 3\n3 2 0\n", "an adjacency list"),
        ("0 1\n1 {}\n1 1\n2 {}\n2 0\n", "a multi-line adjacency list"),
        ("0 1\n1\n1 1\n2\n2 0\n", "a multi-line adjacency list"),
        ("0 2 0\n2 0 3\n0 3 0\n", "may be an adjacency matrix or an edge list"),
        ("1 2 0\n0 0 3\n0 0 0\n", "may be an adjacency matrix or an edge list"),
        (",0,1\n0,0,1\n1,1,0\n", "may be an adjacency matrix or an edge list"),
        ("start,a,end\n0,1,0\n1,0,1\n0,1,0\n", "may be an adjacency matrix or an edge list"),
        ("0,1,2,3\n1,0,1,0\n2,1,0,1\n3,0,1,0\n", "may be labels or entries"),
        (",x,y,z\na,1,1,0\nb,0,1,1\nc,0,0,1\n", "have different labels"),
        (",a,b,c\na,1,-1,0\nb,-1,2,-1\nc,0,-1,1\n", "a negative entry"),
        (",a,b,c\na,0,1,2\nb,1,0,1\nc,2,1,0\n", "may hold distances"),
        (",a,b,c,d\na,0,1,0,0\nb,1,0,1,0\nc,0,1,0,1\n", "A matrix must be square"),
        (",a,b,c\na,,1,\nb,1,,1\nc,,1,\n", "a number in every cell"),
        ("a,b,c,d\n0,1,5,6\n1,2,7,8\n", "Name the ends"),
        ("node1,node2,node3,node4\n0,1,5,6\n1,2,7,8\n", "Name the ends"),
        ("0 1 5 6\n1 2 7 8\n2 3 5 6\n3 4 7 8\n", "Name the ends"),
        ("\"from\" \"to\"\n\"1\" 5 6\n\"2\" 6 7\n\"3\" 7 8\n", "the first may number the rows"),
        ("<!DOCTYPE graphml [<!ENTITY a 'b'>]><graphml/>", "declares entities"),
        ("1 first\n2 second\n#\n1 2\n", "TGF"),
        ("graph [\n node [\n id 0\n ]\n]\n", "GML"),
        ("*Vertices 2\n*Edges\n1 2\n", "Pajek"),
        ("%%MatrixMarket matrix coordinate pattern symmetric\n2 2 1\n2 1\n", "Matrix Market"),
        ("[[0, 1], [1, 2]]", "JSON"),
        ("<?xml version='1.0'?><gexf/>", "<gexf>"),
        ("DQ\n", "it looks like graph6: it is cut off"),
        ("Ch\nCh\n", "it holds 2 graph6 graphs"),
        (":~~~~~~~~", "over 1048576 vertices"),
        ("p edge 3 2\ne 1 2\n", "promises 2 edges"),
        ("p edge 3 1\ne 0 1\n", "line 2: the DIMACS vertices are 1 to 3"),
        ("e 1 2\ne 2 3\n", "lacks the line `p edge"),
        ("C -> B, A\n", "line 1 is not one edge"),
        ("0-1, 1-2\n", "line 1 is not one edge"),
        ("0-1 1-2\n", "line 1 is not one edge"),
        ("0: 1\n", "line 1 is not one edge"),
        ("(0, 1)\n(1, 2)\n", "line 1 is not one edge"),
        ("a <-> b\n", "line 1 is not one edge"),
        ("digraph {\n a -> ; }", "line 2: expected a vertex"),
        ("graph { 1a -- b }", "more than one name"),
    ] {
        shell.write("graph.txt", text);
        let ran = shell.run("solve node-kayles(@graph.txt)");
        assert!(ran.status == 2 && ran.err.contains(cause), "{text}: {}{}", ran.out, ran.err);
    }
}

#[test]
fn every_command_says_how_it_read_a_graph() {
    let shell = Shell::new();
    shell.write("g.csv", "a,b\nb,A\n");
    for command in
        ["solve", "genus", "play", "quotient", "quotient --json", "algebra", "realize", "compare *1"]
    {
        let ran = shell.run(&format!("{command} node-kayles(@g.csv)"));
        let line = r#"Read g.csv (edge list): 3 vertices, 2 edges; "a" and "A" are different vertices."#;
        assert!(ran.status == 0 && (ran.out + &ran.err).contains(line), "{command}");
    }
    shell.write("position", "# a note\r\nkayles(4,5)\r\n");
    assert_eq!(shell.json("solve @position"), shell.json("solve kayles(4,5)"));
}

#[test]
fn a_graph_of_a_million_edges_is_read() {
    let shell = Shell::new();
    shell.write("star.txt", (1..=1_000_000).map(|leaf| format!("0 {leaf}\n")).collect::<String>());
    assert_eq!(shell.json("solve hackenbush(@star.txt) --time-limit none")["grundy"], 0);
}

#[test]
fn a_judges_input_is_read_once_the_user_has_named_its_kind() {
    let shell = Shell::new();
    for (text, position, value) in [
        ("5\n1 2\n2 3\n2 4\n4 5\n", "hackenbush(@tree:g.txt; 1)", 4),
        ("\u{feff}# a tree\r\n5\r\n\r\n0,1\r\n1,2\r\n1,3\r\n3,4", "hackenbush(@TREE: g.txt)", 4),
        ("3 3\n1 2\n2 3\n3 1\n", "hackenbush(@edges:g.txt; 3)", 1),
        ("3\n1 2\n2 1 3\n1 2\n", "hackenbush(@adjacency:g.txt; 1)", 2),
        ("4\n2 1 2\n0\n1 3\n0\n", "coins(@adjacency0:g.txt; 0)", 2),
        ("a: b, c\nb -> c\nc:\n", "coins(@adjacency:g.txt; a)", 2),
    ] {
        shell.write("g.txt", text);
        assert_eq!(shell.json(&format!("solve '{position}'"))["grundy"], value, "{text}");
    }
    for (text, kind, cause) in [
        ("4\n2 1 2\n0\n1 3\n0\n", "adjacency", "write `adjacency0:` or `adjacency1:`"),
        ("2\n2\n1\n", "adjacency", "line 2 must start with the number of neighbours"),
        ("3\n1 2\n", "tree", "promises 2 edges"),
        ("4\n1 2\n2 3\n3 1\n", "tree", "closes a cycle"),
        ("2\n0 2\n", "tree", "there is no vertex 2"),
    ] {
        shell.write("g.txt", text);
        shell.refuses(&format!("solve 'node-kayles(@{kind}:g.txt)'"), cause);
    }
}
