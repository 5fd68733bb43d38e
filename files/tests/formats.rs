//! Each format against its own specification, and what is wrong with a file against its line.

mod support;

use support::{SPECS, read};

const STEINLIB: &str = "33D32945 STP File, STP Format Version 1.0\nSECTION Comment\nName \"E 1\"\nEND\n\n\
    Section Graph\nNodes 4\nEdges 2\nE 1 2 7\ne 2 3 5\nEND\n\nSECTION Terminals\nTerminals 2\nT 3\nT 1\nEND\n\
    SECTION Tree Decomposition\ns td 1 2 4\nb 1 1 2\nEND\nEOF\n";
const GML: &str = "Creator \"x [\"\n# node [\ngraph [\n node [ id 7 label \"A &amp; B\" graphics [ x 1.5 ] ]\n node [ id 2 label \"C\" ]\n\
     node [ id 9 ]\n edge [ source 2 target 7 value 4 ]\n edge [ target 2 source 2 w 6 ]\n]";
const POINTS: &str = "NAME : three\nTYPE : TSP\nDIMENSION : 3\nEDGE_WEIGHT_TYPE : KIND\nNODE_COORD_SECTION\n1 0 0\n3 1.0e1 10\n2 1.5 2\nEOF";

/// A spec, a file's name and its text, and what the spec then prints.
const READ: &[[&str; 4]] = &[
    ["matrix", "m.csv", "0,1\n2,0", "2: 0 1 2 0"],
    ["matrix", "m.csv", "a,b\n0,1\n2,0", "2: 0 1 2 0"],
    ["matrix", "m.csv", "a,0,1\nb,2,0", "2: 0 1 2 0"],
    ["matrix", "m.csv", "a,b\na,0,1\nb,2,0", "2: 0 1 2 0"],
    ["matrix", "m.csv", ",1,2\n1,0,1\n2,2,0", "2: 0 1 2 0"],
    ["matrix", "m.CSV", ",a\na,5\n", "1: 5"],
    [
        "matrix",
        "m.csv",
        ",\"Distances, in km\",,,\n,,,,\n\n,from/to,\"a, \"\"x\"\"\",b,\n,\"a, \"\"x\"\"\",0,1,\n,b,2.0,0,\n,,,,\n",
        "2: 0 1 2 0",
    ],
    ["matrix", "m.tsv", "\ta\tb\na\t0\t1\n\nb\t2\t0\n", "2: 0 1 2 0"],
    ["matrix", "m.txt", "0 1\n2 0", "2: 0 1 2 0"],
    ["matrix", "m.json", "{\"x\": [[0, 1],\n[2, 0]], \"other\": 1}", "2: 0 1 2 0"],
    ["matrix", "g.gr", "p sp 2 2\na 1 2 1\na 2 1 2", "2: 0 1 2 0"],
    ["reals", "m.csv", "sep=;\nTitel;;\n;a;b\nr;1,5;-2,250\n", "1 2: 1.500000000 -2.250000000"],
    ["reals", "m.csv", "\"1,5\",\"1,250\"", "1 2: 1.500000000 1.250000000"],
    ["list", "l.csv", "Title\nweight\n3\n4\n", "2: 3 4"],
    ["list", "l.csv", "3,4", "2: 3 4"],
    ["list", "l.txt", "0E+00 -1.200000e+01 7.0000", "3: 0 -12 7"],
    ["list", "l.csv", "a,3\nb,4", "2: 3 4"],
    ["list", "l.csv", "name,y,X\na,1,3\nb,2,4", "2: 3 4"],
    ["edges", "g.col", "c comment\np edge 4 2\ne 1 2\ne 3 1\nl 5\nt 1 2", "4: 0 1 2 0"],
    ["clauses", "f.cnf", "c a comment\np cnf 5 3\n1 -2\n3 0 0\nc more\n-4 0\n%\n0", "5: 3 0 1: 1 -2 3  -4"],
    ["clauses", "f.cnf", "p cnf 2 1\n1 2", "2: 2: 1 2"],
    ["edges", "g.gr", "c\np tw 4 2\n1 2\n3 1", "4: 0 1 2 0"],
    ["edges", "g.txt", "# states\nWA OR\nID WA # north\nAK", "4: 0 1 2 0"],
    ["edges", "g.edgelist", "10 20 {}\n30 10 {}", "3: 0 1 2 0"],
    ["edges", "g.csv", "Source,Target,Type\nWA,OR,x\nID,WA,y", "3: 0 1 2 0"],
    ["edges", "g.csv", "WA,OR\nID,WA", "3: 0 1 2 0"],
    ["edges", "g.json", "[{\"v\": \"OR\", \"u\": \"WA\"}, [\"ID\", \"WA\"]]", "3: 0 1 2 0"],
    ["edges", "g.csv", "Id,Source,Target\n0,1,2\n1,0,2", "3: 1 2 0 2"],
    ["edges", "g.txt", "from to\n1 2\n2 3", "3: 0 1 1 2"],
    ["roads", "g.csv", ",Source,Target,Type,Id,Weight\n0,1,2,Undirected,0,50", "2: 1 2 50"],
    ["roads", "g.edgelist", "0 1 {'colour': 'red', 'weight': 4}", "2: 1 2 4"],
    [
        "roads",
        "g.json",
        r#"{"nodes": [{"id": "a"}, {"id": "b"}, {"id": "c"}], "links": [{"weight": 4, "source": "c", "target": "a"}]}"#,
        "3: 3 1 4",
    ],
    ["matrix", "g.edgelist", "1 2 4\n1 3 5\n2 3 6", "3: 0 4 5 4 0 6 5 6 0"],
    ["matrix", "g.csv", "from,to,km\na,b,4", "2: 0 4 4 0"],
    ["matrix", "m.csv", ",start,end\nstart,0,1\nend,2,0", "2: 0 1 2 0"],
    ["masks", "g.csv", "source,target\nA,B\nB,C", "2 5 2"],
    ["pairs", "g.csv", "1,2\n3,1", "3: 0 1 2 0"],
    ["roads", "g.gr", STEINLIB, "4: 1 2 7 2 3 5"],
    ["roads", "g.gml", GML, "3: 2 1 4 2 2 6"],
    ["roads", "g.csv", "a,b,km\n0,1,7", "2: 1 2 7"],
    ["terminals", "g.stp", STEINLIB, "4: 2 0"],
    ["masks", "g.stp", STEINLIB, "2 5 2 0"],
    ["masks", "g.json", "[[1], \"101\", [false, true, false]]", "2 5 2"],
    ["masks", "g.txt", "a b\nb c", "2 5 2"],
    ["items", "i.csv", "Name;Stock;Unit price\nnail;7;0,5", "0.500000000 7.000000000"],
    ["points", "p.json", "[[1, 2.5], {\"x\": 3, \"y\": 4}]", "1.0 2.5 3.0 4.0"],
    ["sets", "s.json", "[{\"members\": [\"a\", \"bc\"], \"on\": true}]", "a bctrue"],
    ["grid", "g.txt", "#.1\n..#", "#.1 ..#"],
];

/// The same, with a part of the message.
const REFUSED: &[[&str; 4]] = &[
    ["clauses", "f.cnf", "p cnf 2 1\n1 3 0", "line 2: `3` is no literal"],
    ["clauses", "f.cnf", "p cnf 2 2\n1 0", "line 1: this line says 2 clauses"],
    ["list", "f.cnf", "p cnf 2 1\n1 0", "a formula gives lists of literals"],
    ["matrix", "m.csv", "0,1,2\n\n1,,3\n2,3,0", "m.csv line 3: a value of `x` is empty"],
    ["matrix", "m.csv", ",1,2\n1,,3\n2,3,", "is empty"],
    ["matrix", "m.csv", "0,1\n2,0.5", "line 2: `0.5` is a decimal"],
    ["matrix", "m.csv", "0,1O\n2,0", "is not an integer"],
    ["matrix", "m.csv", "0,1,2\n2,0,1", "line 1: this row has 3 values, but `n` is 2"],
    ["matrix", "m.csv", ",a,b,c\na,0,1\nb,2,0", "the header names"],
    ["matrix", "m.json", "[[0, 1],\n[2, null]]", "line 2: a value of `x` is empty"],
    ["matrix", "m.json", "[[0, 1],\n[2, 0]", "line 2: this is not JSON"],
    ["matrix", "g.col", "p edge 3 1\ne 1 2 5", "no edge leads from `1` to `3`"],
    ["reals", "m.csv", "\"1,250\",3", "decimals or thousands"],
    ["reals", "m.csv", "1,5;2\n1.250;3", "line 2: `1.250` has a point"],
    ["list", "l.csv", "3\n1.2E+11", "line 2: `1.2E+11` is a decimal"],
    ["list", "l.csv", "3\n12.000", "line 2: `12.000` is a decimal"],
    ["list", "l.csv", "a,3\nb,4\nTotal,7", "line 3: this row looks like a total"],
    ["masks", "g.col", "p edge 129 0", "but `n` is at most 128"],
    ["list", "l.csv", "name,x\na,3\nb,4\n,7", "line 4: this row looks like a total"],
    ["list", "l.csv", "$5\n5\n7", "line 1: `$5` is not an integer"],
    ["list", "l.csv", "N/A\n5\n7", "line 1: `N/A` is not an integer"],
    ["list", "l.csv", "w\n5\n\"\"\n7", "line 3: this cell is empty"],
    ["edges", "g.csv", "u,v\n0,10\n5,10", "line 2: these numbers have gaps; --set n=3"],
    ["edges", "g.csv", "id,a,b\n0,1,2", "no column is headed `u`"],
    ["edges", "g.txt", "u v\n1 2", "line 1: this line may be an edge or a header"],
    ["edges", "g.txt", "a\tb\nNew York\tb", "line 2: both tabs and spaces"],
    ["list", "l.csv", "1,2\n3,4", "give one row, one column"],
    ["edges", "g.col", "c\np edge 4 3\ne 1 2", "line 2: this line says 3 edges, but the file has 1"],
    ["edges", "g.col", "p edge 4 1\ne 1 5", "line 2: `5` is no vertex"],
    ["edges", "g.col", "p edge 99999999999 0", "limit"],
    ["edges", "g.txt", "3 2\n1 2\n2 3", "line 1: this line may be an edge, or the numbers"],
    ["edges", "g.txt", "a b\nb c 4", "line 2: this line has 3 values"],
    ["edges", "g.csv", "left,right\nWA,OR", "may be a header or a record"],
    ["edges", "g.gml", "graph [\nnode [ id 1 ]\nedge [ source 1\ntarget 2 ] ]", "line 4: no node has the id `2`"],
    ["edges", "g.gml", "graph [\nnode [ id 1 ", "line 2: this `[` is never closed"],
    ["roads", "g.gr", "p tw 2 1\n1 2", "line 2: this edge has no value for `w`"],
    ["roads", "g.txt", "a b 1\nb c -1", "line 2: `-1` is not within its range"],
    ["roads", "g.gr", "SECTION Graph\nNodes 2\nEdges 2\nE 1 2 1\nEND", "line 3: this line says 2 edges"],
    ["terminals", "g.gr", "p tw 2 1\n1 2", "this graph has none"],
    ["items", "i.csv", "price,stock\n1,2", "no column is headed `unit_price`"],
    [
        "matrix",
        "t.tsp",
        "DIMENSION: 3\nEDGE_WEIGHT_TYPE: EXPLICIT\nEDGE_WEIGHT_FORMAT: UPPER_ROW\nEDGE_WEIGHT_SECTION\n1 2",
        "line 4: UPPER_ROW of dimension 3 has 3 numbers",
    ],
    ["matrix", "t.tsp", POINTS, "line 4: `KIND` is not read"],
];

#[test]
fn files_are_read() {
    let wrong = READ.iter().map(|[spec, path, text, expected]| (text, read(spec, path, text), expected));
    let wrong: Vec<_> = wrong.filter(|(_, found, expected)| found.as_deref() != Ok(expected)).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn mistakes_are_named() {
    let wrong = REFUSED.iter().map(|[spec, path, text, part]| (text, read(spec, path, text), part));
    let wrong: Vec<_> =
        wrong.filter(|(_, found, part)| !found.as_ref().is_err_and(|message| message.contains(**part))).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn every_explicit_format_of_tsplib_gives_one_matrix() {
    let formats = [
        ("FULL_MATRIX", "0 1 2 3 1 0 4 5 2 4 0 6 3 5 6 0"),
        ("UPPER_ROW", "1 2 3 4 5 6"),
        ("LOWER_ROW", "1 2 4 3 5 6"),
        ("UPPER_DIAG_ROW", "0 1 2 3 0 4 5 0 6 0"),
        ("LOWER_DIAG_ROW", "0 1 0 2 4 0 3 5 6 0"),
        ("UPPER_COL", "1 2 4 3 5 6"),
        ("LOWER_COL", "1 2 3 4 5 6"),
        ("UPPER_DIAG_COL", "0 1 0 2 4 0 3 5 6 0"),
        ("LOWER_DIAG_COL", "0 1 2 3 0 4 5 0 6 0"),
    ];
    for (format, numbers) in formats {
        let text = format!(
            "COMMENT: a\nCOMMENT: b: c\nDIMENSION: 4\nEDGE_WEIGHT_TYPE: EXPLICIT\nEDGE_WEIGHT_FORMAT: {format} \n\
             EDGE_WEIGHT_SECTION\n{}\nDISPLAY_DATA_SECTION\n1 0 0\n",
            numbers.replacen(' ', "\n", 2)
        );
        assert_eq!(read("matrix", "t.tsp", &text), Ok(format!("4: {}", formats[0].1)), "{format}");
    }
}

#[test]
fn tsplib_rounds_each_distance_its_own_way() {
    // The plain distances are 2.5, 14.14 and 11.67.
    for (kind, [a, b, c]) in [("EUC_2D", [3, 14, 12]), ("CEIL_2D", [3, 15, 12]), ("ATT", [1, 5, 4])] {
        assert_eq!(
            read("matrix", "t.tsp", &POINTS.replace("KIND", kind)),
            Ok(format!("3: 0 {a} {b} {a} 0 {c} {b} {c} 0"))
        );
    }
    assert_eq!(read("points", "t.tsp", &POINTS.replace("KIND", "ATT")).unwrap(), "0.0 0.0 1.5 2.0 10.0 10.0");
    // On the equator a degree is 111.32 km, and 59 minutes are less.
    let equator = POINTS.replace("KIND", "GEO").replace("1.0e1 10", "0 -0.59").replace("1.5 2", "0 1.00");
    assert_eq!(read("matrix", "t.tsp", &equator).unwrap(), "3: 0 112 110 112 0 221 110 221 0");
}

/// The fuzzer does this for longer.
#[test]
fn a_damaged_file_is_read_or_refused() {
    let (mut rng, mut refused) = (fastrand::Rng::with_seed(0), 0);
    for _ in 0..20_000 {
        let [spec, path, text, _] = *rng.choice(&Vec::from_iter(READ.iter().chain(REFUSED))).copied().unwrap();
        let mut letters: Vec<char> = text.chars().collect();
        let at = rng.usize(..letters.len());
        letters
            .splice(at..letters.len().min(at + rng.usize(..3)), rng.choice(Vec::from_iter("0,;\n\t \"[]-.é".chars())));
        let spec = if rng.bool() { spec } else { rng.choice(SPECS).unwrap().0 };
        refused += usize::from(support::filled(spec, path, &String::from_iter(letters)).is_err());
    }
    assert!((5_000..19_000).contains(&refused), "{refused}");
}
