//! Links between the pages, and from them into the source.

use std::fs;

use pulldown_cmark::{Event, Tag, TagEnd};

use crate::pages::{self, Page, root};

/// The anchors that GitHub gives to a page's headings.
fn anchors(page: &Page) -> Vec<String> {
    let (mut anchors, mut heading) = (Vec::new(), String::new());
    for event in page.events() {
        match event {
            Event::Start(Tag::Heading { .. }) => heading.clear(),
            Event::Text(text) | Event::Code(text) => heading += &text,
            Event::End(TagEnd::Heading(_)) => {
                let kept =
                    heading.replace(|c: char| !c.is_alphanumeric() && !" -_".contains(c), "");
                anchors.push(kept.to_lowercase().replace(' ', "-"));
            }
            _ => {}
        }
    }
    anchors
}

/// Why a link is bad, if it is. `code` is its text, if that is set as code.
fn fault(page: &Page, link: &str, code: Option<&str>) -> Option<&'static str> {
    let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
    let target = if file.is_empty() { root().join(&page.name) } else { page.folder().join(file) };
    if !target.exists() {
        return Some("no such file");
    }
    if page.is_package_readme() && file.contains("..") {
        return Some("it leaves the package");
    }
    if !anchor.is_empty() && !anchors(&Page::read(&target)).iter().any(|known| known == anchor) {
        return Some("no such heading");
    }
    // A link such as [`Type::method`](file.rs) promises that function.
    let function = code
        .and_then(|code| code.rsplit("::").next())
        .filter(|_| page.name.ends_with("how-it-works.md") && file.ends_with(".rs"))?;
    let is_there = fs::read_to_string(target).unwrap().contains(&format!("fn {function}("));
    (!is_there).then_some("no such function")
}

#[test]
fn every_link_has_a_target() {
    let (mut faults, mut count) = (Vec::new(), 0);
    for page in pages::all() {
        for pair in page.events().windows(2) {
            let Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) = &pair[0]
            else {
                continue;
            };
            if !dest_url.starts_with("https://") {
                let code = if let Event::Code(code) = &pair[1] { Some(&**code) } else { None };
                let fault = fault(&page, dest_url, code);
                faults
                    .extend(fault.map(|why| format!("{}: {dest_url}: {why}", page.name.display())));
                count += 1;
            }
        }
    }
    assert!(faults.is_empty() && count > 200, "of {count} links:\n{}", faults.join("\n"));
}

#[test]
fn the_readme_leads_to_every_page_of_the_manual() {
    let readme = Page::read(&root().join("README.md")).text;
    for page in pages::all().iter().filter(|page| page.name.starts_with("docs")) {
        let name = page.name.file_name().unwrap().to_str().unwrap();
        assert!(readme.contains(name), "{name}");
    }
}
