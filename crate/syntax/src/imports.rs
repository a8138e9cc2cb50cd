//! Which file an `import` means. Paths are from the project root, with `/` between folders.

use crate::ReadFile;

/// The paths to try for `import "wanted";` in the file `importer`, best first.
pub(crate) fn candidates(importer: &str, wanted: &str, read: ReadFile) -> Vec<String> {
    let folders: Vec<&str> = ancestors(importer).collect();
    let in_package = folders
        .iter()
        .find_map(|folder| Some((folder, package_path(&read(&join(folder, "mere.toml"))?)?.to_owned())))
        .and_then(|(folder, package)| Some(join(folder, wanted.strip_prefix(&package)?.strip_prefix('/')?)));
    let beside = join(folders[0], wanted);
    let vendored = folders.iter().map(|folder| join(&join(folder, ".mere_modules"), wanted));
    in_package.into_iter().chain([beside]).chain(vendored).chain([join("", wanted)]).collect()
}

/// The folders that hold `path`, nearest first, ending with the root.
fn ancestors(path: &str) -> impl Iterator<Item = &str> {
    path.rmatch_indices('/').map(|(slash, _)| &path[..slash.max(1)]).chain([""])
}

/// The `path = "…"` in the manifest's `[package]` table.
fn package_path(manifest: &str) -> Option<&str> {
    let lines = manifest.trim_start_matches('\u{feff}').lines().map(str::trim);
    let table = lines.skip_while(|line| !line.starts_with("[package]")).skip(1);
    let mut settings =
        table.take_while(|line| !line.starts_with('[')).filter_map(|line| line.split_once('='));
    settings.find(|(key, _)| key.trim() == "path")?.1.split(['"', '\'']).nth(1)
}

/// Joins two paths and removes `.` and `..`, so that one file has one name.
pub(crate) fn join(folder: &str, path: &str) -> String {
    let folder = if path.starts_with('/') { "/" } else { folder };
    let mut parts = Vec::new();
    for part in folder.split('/').chain(path.split('/')) {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|last| *last != "..") => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    format!("{}{}", if folder.starts_with('/') { "/" } else { "" }, parts.join("/"))
}
