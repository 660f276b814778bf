//! The text form, the encoding and the verifier.

use ir::{Encoded, Graph, Sample, parse, print, verify};

const EVERY_FORM: &str = include_str!("every_form.ir");

fn only_graph(sample: &Sample) -> &Graph {
    sample.graphs().next().expect("a graph")
}

#[test]
fn printing_gives_the_text_that_was_parsed() {
    let sample = Sample::parse(EVERY_FORM).unwrap();
    let graph = only_graph(&sample);
    let text = print(graph, &sample);
    assert_eq!(verify(graph, &sample), Ok(()));
    assert_eq!(Some(&text[..]), EVERY_FORM.find("graph ").map(|start| &EVERY_FORM[start..]));
    assert_eq!(parse(&text, &sample).as_ref(), Ok(graph));
}

#[test]
fn decoding_gives_the_graph_that_was_encoded() {
    let sample = Sample::parse(EVERY_FORM).unwrap();
    let graph = only_graph(&sample);
    let encoded = Encoded::new(graph);
    assert_eq!(&encoded.decode(), graph);
    assert!(encoded.size() < 16 * graph.nodes.len(), "{} bytes", encoded.size());
}

#[test]
fn text_that_is_cut_short_is_an_error() {
    let graph = EVERY_FORM.find("graph ").unwrap();
    for end in graph + 1..EVERY_FORM.trim_end().len() {
        assert!(Sample::parse(&EVERY_FORM[..end]).is_err(), "{}", &EVERY_FORM[..end]);
    }
}

#[test]
fn parse_errors_name_the_line() {
    let error = Sample::parse(&EVERY_FORM.replace("to_byte", "to_nibble")).err().unwrap();
    assert_eq!(error.to_string(), "line 23: `to_nibble` is no operation or exit");
}

#[test]
fn the_verifier_names_the_faulty_node() {
    let faults = [
        ("to_byte v5", "to_byte v2", "block0, v17: Unary(Convert(Byte)) takes [I32], but is given [I64]"),
        ("to_byte v5", "to_byte v18", "block0, v17: v18 is used before it is defined"),
        ("to_byte v5", "to_byte v4", "block0, v17: v4 has no result"),
        ("to_byte v5", "to_byte v99", "block0, v17: no reachable block defines v99"),
        ("v17: i32", "v17: i64", "block0, v17: Unary(Convert(Byte)) gives Some(I32), not Some(I64)"),
        ("v17: i32", "v16: i32", "block0, v16: it is listed twice"),
        ("return v30", "return v32", "block4: v32 does not dominate its use"),
        ("return v30", "return", "block4: the exit's operand is None, but should be Some(I32)"),
        ("throw v31", "return v29", "block7: v29 is used on a path on which it may have thrown"),
        ("block7(v5)", "block7(v29)", "block0: v29 is used before it is defined"),
        ("jump block3(v29)", "jump block3", "block2: block3 takes [I32], but is given []"),
        (
            "jump block3(v29)",
            "jump block7(v0, v5)",
            "block2: both exceptional and ordinary edges lead to block7",
        ),
        (
            "jump block3(v29)",
            "try block3(v29) block7(v5)",
            "block2: the last node before a `try` must be able to throw",
        ),
        ("-1: block2", "5: block2", "block1: the keys do not ascend"),
        ("v2 _ v0", "v2 _ v5", "block0, v4: in state1, v5 is used before it is defined"),
    ];
    for (good, bad, message) in faults {
        let sample = Sample::parse(&EVERY_FORM.replace(good, bad)).unwrap();
        let fault = verify(only_graph(&sample), &sample).expect_err(bad);
        assert_eq!(fault.to_string(), format!("Box.all(LBox;[IJD)I: {message}"));
    }
}
