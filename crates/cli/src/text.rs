//! Showing text that came from outside, such as a file's name, so that it cannot pass for the program's own.

/// Whether a character can start a line, move the cursor, or reorder the text around it.
fn is_deceptive(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

pub fn one_line(text: &str) -> String {
    escaped(text, |c| c.escape_default().to_string())
}

/// The same JSON value, in a form that is safe on a terminal. JSON itself escapes only ASCII's controls.
pub fn plain_json(json: &str) -> String {
    escaped(json, |c| if c == '\n' { c.into() } else { format!("\\u{:04x}", u32::from(c)) })
}

fn escaped(text: &str, escape: impl Fn(char) -> String) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        if is_deceptive(c) { shown.push_str(&escape(c)) } else { shown.push(c) }
    }
    shown
}
