//! The variable that holds each number field of the input.

use crate::template::fields::Field;

/// The field name, the variable name and the type of each field that is not a volume of water.
const VARIABLES: [(&str, &str, &str); 15] = [
    ("rows", "row_count", "usize"),
    ("cols", "column_count", "usize"),
    ("side", "side_length", "usize"),
    ("walls", "wall_count", "usize"),
    ("breaks", "max_break_count", "u32"),
    ("from_row", "start_row", "i64"),
    ("from_col", "start_column", "i64"),
    ("to_row", "exit_row", "i64"),
    ("to_col", "exit_column", "i64"),
    ("missionaries", "missionary_count", "usize"),
    ("cannibals", "cannibal_count", "usize"),
    ("families", "family_count", "usize"),
    ("seats", "seat_count", "usize"),
    ("rowing_cubs", "rowing_cub_count", "usize"),
    ("people", "person_count", "usize"),
];

/// Returns the name of the variable for `field`.
pub fn get_variable_name(field: Field) -> String {
    match (find_variable(field), field.name.split_once('_')) {
        (Some((name, _)), _) => name.into(),
        (_, Some(("from", jug))) => format!("start_level_{jug}"),
        (_, Some((_, jug))) => format!("target_level_{jug}"),
        _ if field.name.len() == 1 => format!("capacity_{}", field.name),
        _ => field.name.into(),
    }
}

/// Returns the type of the variable for `field`.
pub fn get_variable_type(field: Field) -> &'static str {
    find_variable(field).map_or("u64", |(_, type_name)| type_name)
}

fn find_variable(field: Field) -> Option<(&'static str, &'static str)> {
    let entry = VARIABLES.iter().find(|&&(field_name, ..)| field_name == field.name);
    entry.map(|&(_, name, type_name)| (name, type_name))
}
