//! The Python program in a Jupyter notebook.

use std::path::Path;

use serde::Deserialize;

/// The cell magics whose cells still hold Python.
const PYTHON_CELLS: [&str; 5] = ["time", "timeit", "capture", "writefile", "file"];

#[derive(Deserialize)]
struct Notebook {
    cells: Vec<Cell>,
}

#[derive(Deserialize)]
struct Cell {
    cell_type: String,
    source: Text,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Text {
    Whole(String),
    Lines(Vec<String>),
}

/// Whether `file` has the name of a notebook.
pub(super) fn is_notebook(file: &Path) -> bool {
    file.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("ipynb"))
}

/// The cells of code in `notebook`, in order, without what only Jupyter understands.
pub(super) fn code(notebook: &str) -> serde_json::Result<String> {
    let mut code = String::new();
    for cell in serde_json::from_str::<Notebook>(notebook)?.cells {
        let text = match cell.source {
            Text::Whole(text) => text,
            Text::Lines(lines) => lines.concat(),
        };
        let magic =
            text.trim_start().strip_prefix("%%").and_then(|it| it.split_whitespace().next());
        if cell.cell_type != "code" || magic.is_some_and(|name| !PYTHON_CELLS.contains(&name)) {
            continue;
        }
        for line in text.lines() {
            let statement = line.trim_start();
            let command = statement.strip_prefix(['%', '!']).map(|it| it.trim_start_matches('%'));
            let is_shell = statement.starts_with("! ");
            match is_shell || command.is_some_and(|it| it.starts_with(char::is_alphabetic)) {
                true => code.extend([&line[..line.len() - statement.len()], "pass\n"]),
                false => code.extend([line, "\n"]),
            }
        }
        code.push('\n');
    }
    Ok(code)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    #[test]
    fn only_python_is_kept() {
        let notebook = json!({"cells": [
            {"cell_type": "markdown", "source": ["# Lab"]},
            {"cell_type": "code", "source": ["%%bash\n", "ls"]},
            {"cell_type": "code", "source": ["%%time\n", "if a:\n", "  !pip install b"]},
            {"cell_type": "code", "source": "c = (7\n  % 2\n  != 0)"},
        ]});
        let code = super::code(&notebook.to_string()).unwrap();
        assert_eq!(code, "pass\nif a:\n  pass\n\nc = (7\n  % 2\n  != 0)\n\n");
    }
}
