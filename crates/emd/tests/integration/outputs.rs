//! The files and tables that the program writes.

use crate::folder::Folder;

fn tables() -> Folder {
    Folder::with(&[("a.csv", "1,0/0,0"), ("b.csv", "0,1/0,0"), ("c.csv", "0,0/0,1")])
}

#[test]
fn a_forgotten_name_costs_no_input() {
    let folder = tables();
    for flag in ["--plan", "--flow", "--potential", "--points --plan"] {
        folder.assert_refuses(&format!("{flag} a.csv b.csv c.csv"), "may be one of the inputs");
        folder.assert_refuses(&format!("b.csv {flag} a.csv c.csv"), "may be one of the inputs");
    }
    assert_eq!(folder.text("a.csv"), "1,0/0,0");
    for (flag, name, bytes) in [
        ("--picture", "a.png", &include_bytes!("../files/grey8.png")[..]),
        ("--potential", "a.npy", include_bytes!("../files/u8.npy")),
    ] {
        folder.write(name, bytes);
        folder.assert_refuses(&format!("{flag} {name} b.csv c.csv"), "may be one of the inputs");
        assert_eq!(folder.bytes(name), bytes);
    }
}

#[test]
fn a_command_runs_again() {
    let folder = tables();
    for output in ["--potential p.csv", "--potential p.npy", "--flow f.npy"] {
        for _ in 0..2 {
            assert_eq!(folder.answer(&format!("{output} a.csv b.csv")), "1");
        }
        assert_eq!(folder.answer(&format!("a.csv c.csv {output}")), "2");
    }
    for output in ["--plan m.csv", "--flow f.csv", "--picture p.png"] {
        assert_eq!(folder.answer(&format!("{output} a.csv b.csv")), "1");
        assert_eq!(folder.answer(&format!("{output} a.csv c.csv")), "2");
    }
    assert_eq!(folder.text("m.csv"), "from_row,from_column,to_row,to_column,mass/1,1,2,2,1");
}

#[test]
fn a_name_of_another_format_is_refused() {
    for output in ["--plan p.xlsx", "--plan p.npy", "--flow f.png", "--potential p.tif"] {
        tables().assert_refuses(&format!("a.csv b.csv {output}"), "out.csv`");
    }
    tables().assert_refuses("a.csv b.csv --picture p.svg", "`--picture out.png`");
}

#[cfg(unix)]
#[test]
fn names_stay_text_whichever_separator_splits_the_table() {
    let folder = tables();
    let names = ["x;=1+1;y", "x\t=1", "p;q", " =1"];
    names.iter().for_each(|name| folder.write(name, "1"));
    let table = folder.command().args(names).output().unwrap().stdout;
    let lines = [
        ",x%3B=1+1%3By,x%09=1,\"p;q\",\"./ =1\"",
        "\"x;=1+1;y\",0,0,0,0",
        "\"x\t=1\",0,0,0,0",
        "\"p;q\",0,0,0,0",
        "\"./ =1\",0,0,0,0",
    ];
    assert_eq!(Vec::from_iter(String::from_utf8(table).unwrap().lines()), lines);
}
