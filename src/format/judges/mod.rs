//! The built-in formats of online judge problems. Each has a `.format` file in this directory and
//! an entry in [`JUDGES`].

use crate::error::{Error, Result, quote_text};
use crate::io::suggestions::find_closest_name;

/// The minimum length of an unknown name that is matched as a prefix or suffix.
const MIN_AFFIX_LENGTH: usize = 3;
const MAX_SUGGESTION_COUNT: usize = 3;

/// The last known Rust support of an online judge.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RustSupport {
    /// The judge compiles with this Rust version or edition.
    Version(&'static str),
    /// The judge's Rust version is too old to compile a bundle.
    TooOld,
    /// The judge does not accept Rust.
    Unsupported,
    /// The judge's list of languages has not been verified.
    Unknown,
}

/// A problem on an online judge, with its built-in format.
pub struct Judge {
    /// The site name and the problem ID, as in `cses-1193`.
    pub name: &'static str,
    /// The title of the problem on the site.
    pub title: &'static str,
    /// Whether a bundle can be submitted.
    pub rust_support: RustSupport,
    /// The contents of the `.format` file.
    pub format_text: &'static str,
}

const ATCODER_RUST: RustSupport = RustSupport::Version("1.89");
const CSES_RUST: RustSupport = RustSupport::Version("1.75");
const KATTIS_RUST: RustSupport = RustSupport::Version("2021");
const LUOGU_RUST: RustSupport = RustSupport::Version("1.99");

/// Expands `name, title, rust_support;` rows to a slice of [`Judge`], embedding each `NAME.format`.
macro_rules! define_judges {
    ($($name:literal, $title:literal, $rust_support:expr;)*) => {
        &[$(Judge {
            name: $name,
            title: $title,
            rust_support: $rust_support,
            format_text: include_str!(concat!($name, ".format")),
        }),*]
    };
}

/// Every built-in judge, in the order that `solver judges` prints.
pub const JUDGES: &[Judge] = define_judges! {
    "uva-571", "Jugs", RustSupport::Unsupported;
    "luogu-p1432", "倒水问题", LUOGU_RUST;
    "poj-3414", "Pots", RustSupport::Unsupported;
    "spoj-pour1", "Pouring water", RustSupport::Version("1.33");
    "cses-3213", "Water Containers Moves", CSES_RUST;
    "cses-3214", "Water Containers Queries", CSES_RUST;
    "kattis-jughard", "Jug Hard", KATTIS_RUST;
    "luogu-p1215", "Mother's Milk", LUOGU_RUST;
    "uva-10603", "Fill", RustSupport::Unsupported;
    "cses-1192", "Counting Rooms", CSES_RUST;
    "cses-1193", "Labyrinth", CSES_RUST;
    "cses-1194", "Monsters", CSES_RUST;
    "cses-1638", "Grid Paths I", CSES_RUST;
    "kattis-fire2", "Fire", KATTIS_RUST;
    "kattis-fire3", "Fire!", KATTIS_RUST;
    "poj-3984", "迷宫问题", RustSupport::Unsupported;
    "nowcoder-hj43", "迷宫问题", RustSupport::TooOld;
    "acwing-844", "走迷宫", RustSupport::Unknown;
    "acwing-1076", "迷宫问题", RustSupport::Unknown;
    "atcoder-abc007c", "幅優先探索", ATCODER_RUST;
    "atcoder-atc001a", "深さ優先探索", ATCODER_RUST;
    "atcoder-abc176d", "Wizard in Maze", ATCODER_RUST;
    "luogu-b3625", "迷宫寻路", LUOGU_RUST;
    "luogu-p1746", "离开中山路", LUOGU_RUST;
    "luogu-p1605", "迷宫", LUOGU_RUST;
    "luogu-p1238", "走迷宫", LUOGU_RUST;
    "luogu-p1443", "马的遍历", LUOGU_RUST;
    "luogu-p1596", "Lake Counting S", LUOGU_RUST;
    "luogu-p6207", "Cows on Skates G", LUOGU_RUST;
    "topcoder-cannibals", "Cannibals", RustSupport::Unsupported;
    "luogu-p1809", "过河问题", LUOGU_RUST;
};

impl Judge {
    /// Returns the judge called `name`, ignoring letter case. The error suggests similar names.
    pub fn from_name(name: &str) -> Result<&'static Self> {
        JUDGES.iter().find(|judge| judge.name.eq_ignore_ascii_case(name)).ok_or_else(|| {
            let hint = match &suggest_judge_names(name)[..] {
                [] => String::new(),
                suggestions => format!("try {}, or ", suggestions.join(" or ")),
            };
            Error::new_usage(format!(
                "unknown judge {}; {hint}list the judges with: solver judges",
                quote_text(name)
            ))
        })
    }
}

/// Returns the judge names that start or end with `unknown_name`, or otherwise the closest one by
/// edit distance.
fn suggest_judge_names(unknown_name: &str) -> Vec<&'static str> {
    let names = JUDGES.iter().map(|judge| judge.name);
    let affix = unknown_name.to_lowercase();
    let has_affix = |name: &&str| {
        affix.len() >= MIN_AFFIX_LENGTH && (name.starts_with(&affix) || name.ends_with(&affix))
    };
    let mut suggestions: Vec<_> =
        names.clone().filter(has_affix).take(MAX_SUGGESTION_COUNT).collect();
    if suggestions.is_empty() {
        suggestions.extend(find_closest_name(unknown_name, names));
    }
    suggestions
}

impl RustSupport {
    /// Returns the text for the Rust column of `solver judges`.
    pub fn to_label(self) -> String {
        match self {
            Self::Version(version) => format!("Rust {version}"),
            Self::TooOld => "Rust too old".into(),
            Self::Unsupported => "no Rust".into(),
            Self::Unknown => "Rust unknown".into(),
        }
    }
}
