//! The format of `solver bundle KIND`, which reads what `solver gen KIND` writes.

use crate::error::Result;
use crate::format::Format;
use crate::generate::kinds::{get_puzzle_generator, select_kind};
use crate::options::flags::{self, Flag};
use crate::options::puzzle_kind::PuzzleKind;
use crate::options::settings::Options;
use crate::puzzles::maze::config::MazeConfig;
use crate::puzzles::maze::endpoint_spec::EndpointSpec;
use crate::puzzles::maze::symbols::CellKind;
use crate::template::input::InputTemplate;

/// Completes `format` with the input template and the symbols that `gen` uses for `kind`. If `kind`
/// is `None`, `format` is returned unchanged unless it implies jugs.
pub fn add_default_options(format: Format, kind: Option<&str>) -> Result<Format> {
    let (kind_name, puzzle) = select_kind(&format, kind)?;
    if kind.is_none() && puzzle != PuzzleKind::Jugs {
        return Ok(format);
    }
    let template = get_puzzle_generator(&format, puzzle).get_default_template(kind_name, &format);
    let format = add_missing_options(&format, vec![(flags::INPUT, template)])?;
    match &format.input_template {
        Some(template) if puzzle == PuzzleKind::Maze => {
            add_missing_options(&format, list_symbol_options(&format.puzzles.maze, template))
        }
        _ => Ok(format),
    }
}

fn add_missing_options(format: &Format, defaults: Vec<(Flag, String)>) -> Result<Format> {
    Format::new(Options::from_values(defaults).with_overrides(&format.options))
}

/// Returns the options that name each symbol and endpoint that `config` leaves to inference.
fn list_symbol_options(config: &MazeConfig, template: &InputTemplate) -> Vec<(Flag, String)> {
    let (table, base) = (config.build_explicit_table(template), config.endpoints.base);
    let mut options = Vec::new();
    for (flag, kind) in [(flags::WALL, CellKind::Wall), (flags::FLOOR, CellKind::Floor)] {
        let symbol =
            table.get_symbol(kind).filter(|&symbol| !config.symbol_options.has_symbol(symbol));
        options.extend(symbol.map(|symbol| (flag, symbol.into())));
    }
    for (flag, kind, spec, corner) in [
        (flags::FROM, CellKind::Start, config.endpoints.start, format!("{base},{base}")),
        (flags::TO, CellKind::Exit, config.endpoints.exit, "-1,-1".into()),
    ] {
        if spec == EndpointSpec::Inferred {
            options.push((flag, table.get_symbol(kind).map_or(corner, String::from)));
        }
    }
    options
}
