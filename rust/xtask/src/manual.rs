//! Turns the manual's GDScript samples into engine tests.

use crate::{Result, files};

pub const FOLDER: &str = "tests/manual";
pub const PREFIX: &str = "manual_";

/// A path in the project and a script for each page.
pub fn scripts() -> Result<Vec<(String, String)>> {
    let docs = files::root().join("docs");
    let pages = files::list(&docs)?.into_iter().filter(|name| name.ends_with(".md")).map(|name| docs.join(name));
    let convert = |page: std::path::PathBuf| {
        let name = page.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
        Ok((format!("{FOLDER}/{PREFIX}{name}.gd"), script(&files::read(&page)?)))
    };
    pages.chain([files::root().join("README.md")]).filter(|page| page.exists()).map(convert).collect()
}

/// Each sample becomes a function on the lines where it stood, so errors give the page's lines.
fn script(page: &str) -> String {
    let mut lines = vec!["extends \"res://tests/harness/sample_case.gd\"".to_string()];
    let mut margin = None;
    for (line, number) in page.lines().zip(1..).skip(1) {
        lines.push(match (line.trim(), margin) {
            ("```gdscript", _) => {
                margin = line.split('`').next();
                format!("func {PREFIX}line_{number}():")
            }
            ("```", _) | (_, None) => {
                margin = None;
                String::new()
            }
            (_, Some(margin)) => {
                let code = line.strip_prefix(margin).unwrap_or(line);
                let (indent, code) = code.split_at(code.len() - code.trim_start().len());
                format!("\t{}{code}", indent.replace("    ", "\t"))
            }
        });
    }
    lines.join("\n") + "\n"
}

#[cfg(test)]
mod tests {
    #[test]
    fn samples_keep_their_lines_and_other_blocks_are_left_out() {
        let page = "# Title\n```sh\nls\n```\n  ```gdscript\n  if a:\n      b()\n  ```\ntext";
        let script = super::script(page);
        let lines: Vec<_> = script.lines().skip(1).collect();
        assert_eq!(lines, ["", "", "", "func manual_line_5():", "\tif a:", "\t\tb()", "", ""]);
    }
}
