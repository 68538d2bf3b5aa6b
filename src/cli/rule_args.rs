//! The options that decide the rules.

use anyhow::Result;
use clap::{Arg, Args, ValueEnum};

use super::usage;
use crate::formats::Rule;
use crate::game::{CLASSIC_FLEET, Mode, Rules, SEA_BATTLE_FLEET, ShipType, fleet_of};
use crate::support::name_of;

const HOUSE: &str = "House rules";

#[derive(Args)]
pub struct RuleArgs {
    /// Rows and columns, 2 to 26
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u8).range(2..=26))]
    size: u8,
    /// Allow diagonals (default in main game and check)
    #[arg(long, overrides_with = "no_diagonals")]
    diagonals: bool,
    /// Allow only rows and columns (default elsewhere)
    #[arg(long)]
    no_diagonals: bool,
    /// classic, salvo or sea-battle, with its fleet
    #[arg(long, help_heading = HOUSE, value_name = "NAME", ignore_case = true, hide_possible_values = true)]
    preset: Option<Preset>,
    /// A hit earns another shot
    #[arg(long, help_heading = HOUSE, overrides_with = "no_again", conflicts_with = "salvo")]
    again: bool,
    /// One shot a turn for each of your ships afloat
    #[arg(long, help_heading = HOUSE, overrides_with = "no_salvo")]
    salvo: bool,
    /// No two ships touch, even at a corner
    #[arg(long, help_heading = HOUSE, overrides_with = "touch")]
    no_touch: bool,
    /// Take that rule out of a preset
    #[arg(long, help_heading = HOUSE)]
    no_again: bool,
    /// The same for --salvo
    #[arg(long, help_heading = HOUSE)]
    no_salvo: bool,
    /// The same for --no-touch
    #[arg(long, help_heading = HOUSE)]
    touch: bool,
}

#[derive(ValueEnum, Clone, Copy)]
enum Preset {
    Classic,
    Salvo,
    SeaBattle,
}

impl Preset {
    fn rules(self) -> Rules {
        match self {
            Preset::Classic => Rules::CLASSIC,
            Preset::Salvo => Rules::SALVO,
            Preset::SeaBattle => Rules::SEA_BATTLE,
        }
    }
}

impl RuleArgs {
    pub fn rules(&self, mode: Mode, diagonals_by_default: bool) -> Result<Rules> {
        let either = |on: bool, off: bool, usual: bool| on || (usual && !off);
        let usual = self.preset.map_or(Rules::CLASSIC, Preset::rules);
        let diagonals = diagonals_by_default && self.preset.is_none();
        let rules =
            Rules::new(self.size.into(), either(self.diagonals, self.no_diagonals, diagonals))?
                .in_mode(mode)
                .with_again(either(self.again, self.no_again, usual.again()))
                .with_salvo(either(self.salvo, self.no_salvo || self.again, usual.salvo()))
                .with_touching(either(self.touch, self.no_touch, usual.touching()));
        if rules.is_melee() && (rules.has_house_rules() || self.preset.is_some()) {
            return Err(usage(
                "melee has no house rules: leave out --again, --salvo, --no-touch and --preset",
            ));
        }
        Ok(rules)
    }

    pub fn preset_fleet(&self) -> Option<Vec<ShipType>> {
        Some(fleet_of(match self.preset? {
            Preset::Classic | Preset::Salvo => CLASSIC_FLEET,
            Preset::SeaBattle => SEA_BATTLE_FLEET,
        }))
    }

    /// The options that bring the preset's fleet into a game of `rules`, and nothing else.
    pub fn preset_options(&self, rules: Rules) -> Vec<String> {
        let Some(preset) = self.preset else { return Vec::new() };
        let mut left_out = Rule::changes(preset.rules(), rules);
        left_out.retain(|rule| !Rule::house(rules).contains(rule));
        let named = format!("--preset={}", name_of(preset));
        [named].into_iter().chain(left_out.into_iter().map(Rule::option)).collect()
    }
}

/// For melee's help page.
pub fn hide_if_house_rule(option: Arg) -> Arg {
    if option.get_help_heading() == Some(HOUSE) { option.hide(true) } else { option }
}
