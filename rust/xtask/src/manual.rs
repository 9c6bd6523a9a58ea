//! Turns the manual's GDScript samples into engine tests.

use crate::{Result, files};

pub const FOLDER: &str = "tests/manual";
pub const PREFIX: &str = "manual_";

/// A sample that begins with this and a file name is a whole script, which the page's other samples can load.
const OWN_FILE: &str = "```gdscript\n# res://";

/// A path in the project and a script for each page, and for each sample that is a file of its own.
pub fn scripts() -> Result<Vec<(String, String)>> {
    let docs = files::root().join("docs");
    let pages = files::list(&docs)?.into_iter().filter(|name| name.ends_with(".md")).map(|name| docs.join(name));
    let convert = |page: std::path::PathBuf| {
        let name = page.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
        let text = files::read(&page)?.replace("\r\n", "\n");
        let tests = (format!("{FOLDER}/{PREFIX}{name}.gd"), script(&text.replace(OWN_FILE, "```\n")));
        Ok(own_files(&text).chain([tests]).collect())
    };
    let pages = pages.chain([files::root().join("README.md")]).filter(|page| page.exists());
    Ok(pages.map(convert).collect::<Result<Vec<Vec<_>>>>()?.concat())
}

fn own_files(page: &str) -> impl Iterator<Item = (String, String)> {
    let samples = page.split(OWN_FILE).skip(1).filter_map(|rest| rest.split("```").next()?.split_once('\n'));
    samples.map(|(path, code)| (path.to_string(), code.to_string()))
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
