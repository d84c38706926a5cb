//! Backward compatibility with version 1 of the format file syntax.

use std::fs;

use crate::golden::cases::load_golden_cases;
use crate::support::harness::get_testdata_path;

/// The path under `testdata/` and the FNV-1a checksum of each version 1 format file.
const VERSION_1_FILES: [(&str, u32); 12] = [
    ("formats/compass.format", 0xd0bc_0a0a),
    ("formats/count-cells.format", 0xd641_66ae),
    ("formats/header-xy.format", 0x85be_cec2),
    ("formats/jug-states.format", 0xba17_80a8),
    ("formats/river-states.format", 0x4bb6_8ed1),
    ("formats/three-jugs.format", 0xdd74_7bd6),
    ("judge-formats-v1/cses-1194.format", 0x4151_f7c7),
    ("judge-formats-v1/cses-3213.format", 0x97cf_1c81),
    ("judge-formats-v1/luogu-p1238.format", 0xac9b_9ec0),
    ("judge-formats-v1/luogu-p1605.format", 0x59b5_0209),
    ("judge-formats-v1/uva-10603.format", 0xfa01_a4e5),
    ("judge-formats-v1/uva-571.format", 0x378e_166c),
];

/// Returns the 32-bit FNV-1a hash of `bytes`.
fn compute_checksum(bytes: &[u8]) -> u32 {
    const OFFSET_BASIS: u32 = 0x811c_9dc5;
    const PRIME: u32 = 0x0100_0193;
    bytes.iter().fold(OFFSET_BASIS, |hash, &byte| (hash ^ u32::from(byte)).wrapping_mul(PRIME))
}

/// Users store format files, so a file written for version 1 of the syntax must produce the same
/// answers in every later release.
///
/// These files are byte-for-byte copies from version 1 (commit 6577034): example formats, and
/// built-in formats as a user would have saved them with `solver judges NAME`. Each is the format
/// of a golden case. This test prevents an incompatible change from passing through an edit to the
/// file: if such a case fails, fix the program.
#[test]
fn version_1_files_are_unmodified_golden_cases() {
    let cases = load_golden_cases("");
    for (relative_path, expected_checksum) in VERSION_1_FILES {
        let path = get_testdata_path(relative_path);
        let checksum = compute_checksum(&fs::read(&path).unwrap());
        assert_eq!(checksum, expected_checksum, "{relative_path} was modified");
        let is_used = cases.iter().flat_map(|case| &case.args).any(|argument| path == *argument);
        assert!(is_used, "no golden case uses {relative_path}");
    }
}
