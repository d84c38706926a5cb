//! Spelling suggestions for misspelled names, by edit distance.

/// Returns the first of `names` with the minimum edit distance from `input` in lowercase, if that
/// distance is within a limit of 0 to 2 that grows with the length of `input`.
pub fn find_closest_name<'a>(
    input: &str,
    names: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let input = input.to_lowercase();
    let tolerance = input.len().min(12) / 6 + usize::from(input.len() > 2);
    let (min_distance, name) = names
        .into_iter()
        .filter(|name| name.len().abs_diff(input.len()) <= tolerance)
        .map(|name| (compute_edit_distance(&input, name), name))
        .min_by_key(|&(distance, _)| distance)?;
    (min_distance <= tolerance.min(2)).then_some(name)
}

/// Returns the hint `; try NAME` for the closest of `names`, or an empty string if none is close.
pub fn format_suggestion<'a>(input: &str, names: impl IntoIterator<Item = &'a str>) -> String {
    find_closest_name(input, names).map_or(String::new(), |name| format!("; try {name}"))
}

/// Returns the optimal string alignment distance: the Levenshtein distance in bytes, with a
/// transposition of adjacent bytes counted as one edit.
fn compute_edit_distance(source: &str, target: &str) -> usize {
    let (source, target) = (source.as_bytes(), target.as_bytes());
    // `distances[i][j]` is the distance between `source[..i]` and `target[..j]`.
    let mut distances: Vec<Vec<_>> =
        (0..=source.len()).map(|i| (i..=i + target.len()).collect()).collect();
    for i in 1..=source.len() {
        for j in 1..=target.len() {
            let substitution =
                distances[i - 1][j - 1] + usize::from(source[i - 1] != target[j - 1]);
            distances[i][j] =
                substitution.min(distances[i - 1][j] + 1).min(distances[i][j - 1] + 1);
            if i > 1 && j > 1 && (source[i - 1], source[i - 2]) == (target[j - 2], target[j - 1]) {
                distances[i][j] = distances[i][j].min(distances[i - 2][j - 2] + 1);
            }
        }
    }
    distances[source.len()][target.len()]
}
