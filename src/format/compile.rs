//! Compiling options into a [`Format`], which rejects every invalid combination before any input
//! is read.

use crate::error::{Error, Result};
use crate::format::limits::ResourceLimits;
use crate::format::notation::Notation;
use crate::format::promise::{ONE_ROUTE, Promise, parse_promises};
use crate::format::values::{
    CaseCount, LengthLimit, parse_case_count, parse_length_limit, parse_sentinel,
};
use crate::options::flags;
use crate::options::puzzle_kind::PuzzleKind;
use crate::options::settings::{Options, Setting, parse_choice};
use crate::puzzles::maze::rule_config::create_rule_conflict_error;
use crate::puzzles::plan::MoveVocabulary;
use crate::puzzles::query::{QuerySpec, RequiredEndpoints};
use crate::puzzles::registry::PuzzleConfigs;
use crate::puzzles::request::{MoveDetail, OutputRequest};
use crate::template::fields::Bounds;
use crate::template::input::{InputTemplate, InputToken};
use crate::template::lexer::unescape_text;
use crate::template::output::{OutputToken, parse_answer_template};

/// How an answer is written.
pub enum OutputStyle {
    /// As text, by expanding a template.
    Text {
        /// The template for a case that has a solution.
        output: Vec<OutputToken>,
        /// The template for a case that has no solution.
        none: Vec<OutputToken>,
    },
    /// As a drawing of the plan (`--draw`).
    Picture,
}

/// The validated meaning of a set of options.
pub struct Format {
    /// The options that the format was compiled from.
    pub options: Options,
    /// The configuration of each puzzle.
    pub puzzles: PuzzleConfigs,
    /// The puzzle that the options restrict the input to, or `None` if any puzzle is allowed.
    pub only_puzzle: Option<PuzzleKind>,
    /// The `--input` template, or `None` if the syntax of each case is detected.
    pub input_template: Option<InputTemplate>,
    /// How the input gives its number of cases.
    pub case_count: CaseCount,
    /// The bounds on the number of cases for `gen` and `validate`, or `None` if `--cases` has none.
    pub case_count_bounds: Option<Bounds>,
    /// The line that ends the input.
    pub sentinel: Option<String>,
    /// The text between two answers.
    pub case_separator: String,
    /// How an answer is written.
    pub output_style: OutputStyle,
    /// What the solvers must compute for the output.
    pub request: OutputRequest,
    /// The limit on the length of a plan that the checker accepts.
    pub length_limit: LengthLimit,
    /// Whether the checker ignores letter case.
    pub ignores_letter_case: bool,
    /// The constraints on generated cases.
    pub promises: Vec<Promise>,
    /// The limits on each run of a user's program.
    pub resource_limits: ResourceLimits,
}

impl Format {
    /// Compiles `options`, ignoring any option that is not part of a format.
    ///
    /// ```
    /// use solver::format::Format;
    /// use solver::options::format_file::parse_format_file;
    ///
    /// let error = Format::new(parse_format_file("my.format", "input {people}")?).err().unwrap();
    /// assert!(error.to_string().starts_with("my.format, line 1: input: {people}"));
    /// # Ok::<(), solver::error::Error>(())
    /// ```
    pub fn new(mut options: Options) -> Result<Self> {
        options.settings.retain(|setting| setting.flag.is_in_format);
        let template = options.parse(flags::INPUT, parse_input_template)?;
        let only_puzzle = select_puzzle(&options, template.as_ref().map(|&(_, puzzle)| puzzle))?;
        let possible_puzzles = list_possible_puzzles(only_puzzle);
        let (output_style, request) = compile_output(
            &options,
            &possible_puzzles,
            template.as_ref().map(|(template, _)| template),
        )?;
        if options.contains(flags::SENTINEL) && template.is_none() {
            return Err(options.create_error(flags::SENTINEL, "requires --input; add it"));
        }
        let puzzles = PuzzleConfigs::new(&options, template.as_ref(), &request)?;
        let has_rest = template
            .as_ref()
            .is_some_and(|(template, _)| template.tokens.contains(&InputToken::Rest));
        let default_case_count = if has_rest { CaseCount::One } else { CaseCount::default() };
        let (case_count, case_count_bounds) =
            options.parse(flags::CASES, parse_case_count)?.unwrap_or((default_case_count, None));
        if has_rest && case_count != CaseCount::One {
            return Err(options.create_error(flags::CASES, "{rest} allows only one case; use one"));
        }
        let length_limit = match options.parse(flags::MAX_MOVES, parse_length_limit)? {
            Some(limit) => limit,
            None if options.contains(flags::ANY_LENGTH) => LengthLimit::Unlimited,
            None => LengthLimit::Optimal,
        };
        let promises =
            options.parse(flags::PROMISE, |value| parse_promises(value, &possible_puzzles))?;
        if promises.as_ref().is_some_and(|promises| promises.contains(&ONE_ROUTE))
            && let Some(flag) = puzzles.maze.rules.state_flag
        {
            return Err(create_rule_conflict_error(&options, flag, "--promise one-route"));
        }
        let format = Self {
            sentinel: options.parse(flags::SENTINEL, parse_sentinel)?,
            case_separator: options
                .parse(flags::CASE_SEPARATOR, unescape_text)?
                .unwrap_or_default(),
            ignores_letter_case: options.contains(flags::ANY_CASE),
            promises: promises.unwrap_or_default(),
            resource_limits: ResourceLimits::from_options(&options)?,
            input_template: template.map(|(template, _)| template),
            options,
            puzzles,
            only_puzzle,
            case_count,
            case_count_bounds,
            output_style,
            request,
            length_limit,
        };
        format.check_notation().map(|()| format)
    }

    /// The puzzles that the input may contain.
    pub fn possible_puzzles(&self) -> Vec<PuzzleKind> {
        list_possible_puzzles(self.only_puzzle)
    }

    /// Builds the notation for cases that have `vocabulary`. Fails if the notation options, such as
    /// `--words`, do not match `vocabulary`.
    pub fn build_notation(&self, vocabulary: &MoveVocabulary) -> Result<Notation> {
        Notation::new(vocabulary, &self.options)
    }

    /// Fails unless the notation options match the vocabulary of at least one possible case. The
    /// error reported is the mismatch with the most common vocabulary.
    fn check_notation(&self) -> Result<()> {
        if !Notation::is_customized(&self.options) {
            return Ok(());
        }
        let puzzles = self.possible_puzzles().into_iter();
        let vocabularies = puzzles.flat_map(|puzzle| self.puzzles.list_vocabularies(puzzle));
        let results = vocabularies.map(|vocabulary| self.build_notation(vocabulary).map(drop));
        let mut first_error = None;
        for result in results {
            let Err(error) = result else { return Ok(()) };
            first_error.get_or_insert(error);
        }
        first_error.map_or(Ok(()), Err)
    }
}

fn list_possible_puzzles(only_puzzle: Option<PuzzleKind>) -> Vec<PuzzleKind> {
    only_puzzle.map_or(PuzzleKind::ALL.into(), |puzzle| vec![puzzle])
}

/// Parses the value of `--input`, and determines the puzzle that its fields belong to.
fn parse_input_template(text: &str) -> Result<(InputTemplate, PuzzleKind)> {
    let all_fields: Vec<_> =
        PuzzleKind::ALL.into_iter().flat_map(PuzzleKind::input_fields).collect();
    let template = InputTemplate::parse(text, &all_fields)?;
    let find_puzzle =
        |field| PuzzleKind::ALL.into_iter().find(|puzzle| puzzle.input_fields().contains(field));
    let first_field = template.fields.first();
    let (Some(first_field), Some(puzzle)) = (first_field, first_field.and_then(find_puzzle)) else {
        return Err(Error::new_usage("expected a puzzle's fields, as in {a} {b} {amount}"));
    };
    if let Some(field) = template.fields.iter().find(|field| find_puzzle(field) != Some(puzzle)) {
        return Err(Error::new_usage(format!(
            "{first_field} and {field} belong to different puzzles; use the fields of one"
        )));
    }
    Ok((template, puzzle))
}

/// Returns the puzzle that `options` restrict the input to, or `None` if they select no puzzle.
/// Fails if an option applies to a different puzzle. `template_puzzle` is the puzzle of the
/// `--input` template, if one was given.
fn select_puzzle(
    options: &Options,
    template_puzzle: Option<PuzzleKind>,
) -> Result<Option<PuzzleKind>> {
    let get_puzzle = |setting: &Setting| {
        if setting.flag == flags::INPUT { template_puzzle } else { setting.flag.puzzle }
    };
    let Some(selector) = options.find_puzzle_selector() else { return Ok(None) };
    let selected = get_puzzle(selector).unwrap_or_default();
    for setting in &options.settings {
        if let Some(puzzle) = get_puzzle(setting).filter(|&puzzle| puzzle != selected) {
            return Err(Error::new_usage(format!(
                "{} applies to {}, but the format is for {} ({}); remove one",
                setting.label(),
                puzzle.plural_name(),
                selected.plural_name(),
                selector.label()
            )));
        }
    }
    Ok(Some(selected))
}

/// Compiles the output templates in `options`, and derives what the solvers must compute to expand
/// them. The templates may use the queries of `puzzles`.
fn compile_output(
    options: &Options,
    puzzles: &[PuzzleKind],
    template: Option<&InputTemplate>,
) -> Result<(OutputStyle, OutputRequest)> {
    if options.contains(flags::DRAW) {
        // A maze is drawn without a route if the output that the picture replaces needs none.
        let replaced_output =
            options.replaced_output.clone().filter(|_| puzzles == [PuzzleKind::Maze]);
        let text_options =
            Options { settings: replaced_output.into_iter().collect(), replaced_output: None };
        let (_, text_request) = compile_output(&text_options, puzzles, template)?;
        let needs_exit = |query: &&QuerySpec| query.endpoints == RequiredEndpoints::StartAndExit;
        let needs_plan = text_request.needs_plan || text_request.queries.iter().any(needs_exit);
        let request = OutputRequest {
            needs_plan,
            move_detail: MoveDetail::Listed,
            ..OutputRequest::default()
        };
        return Ok((OutputStyle::Picture, request));
    }
    let all_queries: Vec<_> = puzzles.iter().flat_map(|puzzle| puzzle.queries()).collect();
    let query_names: Vec<_> = all_queries.iter().map(|query| query.name).collect();
    let mut fields: Vec<_> =
        query_names.iter().map(|&name| (name, OutputToken::Query(name))).collect();
    if puzzles.contains(&PuzzleKind::Maze) {
        fields.extend([("cell_sum", OutputToken::CellSum), ("route_grid", OutputToken::RouteGrid)]);
    }
    let input_fields = template.iter().flat_map(|template| &template.fields);
    let number_fields = input_fields.filter(|field| field.value_index.is_some());
    fields.extend(number_fields.map(|&field| (field.name, OutputToken::InputField(field))));
    let parse_template = |flag, text: &str| {
        parse_answer_template(text, &fields).map_err(|error| options.add_label(flag, error))
    };
    let output = parse_template(flags::OUTPUT, &get_output_template(options, &query_names)?)?;
    let none = parse_template(flags::NONE, options.get(flags::NONE).unwrap_or("impossible"))?;

    let get_query = |token: &OutputToken| -> Option<&'static QuerySpec> {
        all_queries.iter().copied().find(|query| *token == OutputToken::Query(query.name))
    };
    // Without a solution, a count of plans is 0, and no other query has a value.
    let needs_solution = |token: &OutputToken| {
        token.needs_plan()
            || *token == OutputToken::Start
            || get_query(token).is_some_and(|query| !query.counts_plans)
    };
    if none.iter().any(needs_solution) {
        let message = "a case without a solution has only {case}, {skip} and the fields of \
                       --input; remove the others";
        return Err(options.create_error(flags::NONE, message));
    }
    let queries: Vec<_> = output.iter().filter_map(get_query).collect();
    let request = OutputRequest {
        needs_plan: queries.is_empty()
            || output.iter().any(OutputToken::needs_plan)
            || options.contains(flags::NONE) && queries.iter().any(|query| query.counts_plans),
        move_detail: get_move_detail(&output),
        needs_cost: output.contains(&OutputToken::Cost),
        needs_route_grid: output.contains(&OutputToken::RouteGrid),
        needs_start: output.contains(&OutputToken::Start),
        queries,
    };
    Ok((OutputStyle::Text { output, none }, request))
}

/// Returns the value of `--output`, or the template that another style option abbreviates.
fn get_output_template(options: &Options, query_names: &[&str]) -> Result<String> {
    let choices: Vec<_> = query_names.iter().map(|&name| (name, name)).collect();
    if let Some(name) = options.parse(flags::QUESTION, |value| parse_choice(value, &choices))? {
        return Ok(format!("{{{name}}}"));
    }
    let template = match options.get(flags::OUTPUT) {
        Some(template) => template,
        None if options.contains(flags::STEPS) => "{steps}",
        None if options.contains(flags::STATES) => "{states}\nsuccess",
        None => "{moves}\nsuccess",
    };
    Ok(template.into())
}

fn get_move_detail(output: &[OutputToken]) -> MoveDetail {
    let is_cost = |token: &OutputToken| matches!(token, OutputToken::Cost | OutputToken::CellSum);
    if output.iter().any(OutputToken::is_list) || output.contains(&OutputToken::RouteGrid) {
        MoveDetail::Listed
    } else if output.iter().any(|token| token.needs_plan() && !is_cost(token)) {
        MoveDetail::Counted
    } else {
        MoveDetail::Hidden
    }
}
