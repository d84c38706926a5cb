//! Bundles of formats with the optional maze rules, token grids and grid outputs.

use solver::bundle::add_default_options;

use crate::bundle::agreement::assert_agreement;
use crate::bundle::programs::{compile_rust, create_bundle};
use crate::support::harness::{build_format, split_arguments};

const MAX_FORMAT_BYTES: usize = 32_000;
const MAX_TUNED_BYTES: usize = 64_000;
const PACKED: &str = "--input '{rows} {cols}\\n{grid}' --wall # --floor .";
const SPACED: &str = "--input '{rows} {cols}\\n{spaced_grid}' --wall # --floor .";
const MARKERS: &str = "--from S --to E";
const CORNERS: &str = "--from 0,0 --to -1,-1";

/// Asserts that the bundle for the concatenation of `option_groups` agrees with the binary and is
/// within its size limit.
fn check_bundle(option_groups: &[&str]) {
    let options = option_groups.join(" ");
    let args = split_arguments(&options);
    let source = create_bundle(&args);
    let format_args: Vec<_> = args.iter().copied().filter(|&arg| arg != "--tuned").collect();
    let format = add_default_options(build_format(&format_args), None).unwrap();
    assert_agreement(&options, &compile_rust(&source), &format);
    let max_bytes = if options.contains("--tuned") { MAX_TUNED_BYTES } else { MAX_FORMAT_BYTES };
    assert!(source.len() <= max_bytes, "{options}: {} bytes", source.len());
}

#[test]
fn keys_bundle_agrees() {
    check_bundle(&[PACKED, MARKERS, "--keys 'a=A b=B' --output '{steps} {moves}'"]);
    check_bundle(&[PACKED, MARKERS, "--keys a=A --cost ~=3 --output '{cost} {states}'"]);
}

#[test]
fn break_field_bundle_agrees() {
    let input = "--input '{rows} {cols} {breaks 0..3}\\n{grid}' --wall # --floor .";
    check_bundle(&[input, CORNERS, "--output '{breaks} {steps}' --promise open-start"]);
}

#[test]
fn turn_cost_bundle_agrees() {
    check_bundle(&[PACKED, MARKERS, "--turn-cost 1000 --heading right --output '{cost} {moves}'"]);
}

#[test]
fn move_weight_and_corner_cutting_bundle_agrees() {
    let moves = "--directions '0,1=10 1,0=10 0,-1=10 -1,0=10 1,1=14 -1,1=14' --no-corner-cutting";
    check_bundle(&[PACKED, MARKERS, moves, "--output '{cost} {moves}'"]);
}

#[test]
fn zero_cost_and_sentinel_bundle_agrees() {
    let output = "--output '{cost} {skip} {moves}' --case-separator '--\\n'";
    check_bundle(&[PACKED, MARKERS, "--cost '0=0 ~=5' --sentinel '0 0'", output]);
}

#[test]
fn number_cost_bundle_agrees() {
    check_bundle(&[SPACED, CORNERS, "--cost 'numbers 0..20' --output '{cell_sum}\\n{route_grid}'"]);
}

#[test]
fn array_grid_without_walls_bundle_agrees() {
    let input = "--input {array_grid} --wall '' --floor . --cost numbers";
    check_bundle(&[input, CORNERS, "--directions '0,1 1,0' --output {cell_sum}"]);
}

#[test]
fn array_grid_and_other_border_bundle_agrees() {
    let input = "--input '{array_grid 1..100}\\n{rest}' --cases one --wall + --floor .";
    check_bundle(&[input, "--from S --to other-border --steps"]);
}

#[test]
fn alias_and_route_grid_bundle_agrees() {
    let output = "--output {route_grid} --output-route o --output-wall X";
    check_bundle(&[SPACED, CORNERS, "--alias '-1=# true=# 0=.'", output]);
}

#[test]
fn weighted_distance_grid_bundle_agrees() {
    let rules = "--cost ~=4 --directions king --no-corner-cutting";
    check_bundle(&[PACKED, MARKERS, rules, "--output {distance_grid} --output-wall #"]);
}

#[test]
fn region_size_bundle_agrees() {
    let output = "--output '{rows} {largest_region} {region_sizes}' --join ' '";
    check_bundle(&[PACKED, CORNERS, output, "--sentinel END"]);
}

#[test]
fn acyclic_route_count_bundle_agrees() {
    let rules = "--directions '0,1 1,0 1,-1' --modulus 1009 --output {routes}";
    check_bundle(&[PACKED, MARKERS, rules]);
}

#[test]
fn unique_route_grid_bundle_agrees() {
    check_bundle(&[PACKED, MARKERS, "--promise one-shortest-route --output {route_grid}"]);
}

#[test]
fn combined_rules_bundle_agrees() {
    let rules = "--keys a=A --break-walls 2 --turn-cost 3 --cost '0=0 ~=5'";
    check_bundle(&[PACKED, MARKERS, rules, "--output '{cost} {moves}\\n{route_grid}'"]);
}

#[test]
fn corner_cutting_bundle_agrees_on_fire_and_queries() {
    let output = "--output '{regions} {reached} {spread} {moves}' --tuned";
    check_bundle(&[PACKED, MARKERS, "--directions king --no-corner-cutting --fire F", output]);
}

#[test]
fn tuned_bundle_agrees_on_queries() {
    let output = "--output '{regions} {largest_region} {reached} {spread}' --tuned";
    check_bundle(&[PACKED, "--from S --directions king --fire F", output]);
}

#[test]
fn tuned_bundle_agrees_on_keys_and_breaks() {
    check_bundle(&[PACKED, MARKERS, "--keys 'a=A b=B' --break-walls 1 --tuned"]);
}

#[test]
fn oversized_bundle_omits_comments() {
    let output = "--output '{cost} {moves}\\n{route_grid}\\n{regions} {reached}\\n{distance_grid}'";
    check_bundle(&["--input {array_grid} --cost numbers --alias -1=# --wall #", CORNERS, output]);
}
