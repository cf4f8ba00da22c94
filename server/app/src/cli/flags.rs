//! The flags that every command which reads configuration takes: one for each setting, and `--profile`.

use clap::{Arg, ArgAction, ArgMatches, Args, Command, Error, FromArgMatches};
use kafka_config_analysis::{SETTINGS, SettingInfo, Settings, Source};

use super::terminal;
use crate::workspace::Choices;

const HEADING: &str = "Settings (above those in comments and the settings file)";

#[derive(Clone, Debug, Default)]
pub struct Flags(pub Choices);

fn flag(setting: &'static SettingInfo) -> Arg {
    let help = setting.help.replace('`', "");
    let first_sentence = help.split(". ").next().unwrap_or_default().trim_end_matches('.');
    let parse = |value: &str| {
        let mut settings = Settings::default();
        settings.set(setting.name, value, Source::Flag).map(|()| settings).map_err(|message| terminal::safe(&message))
    };
    let example = setting.examples.first().map(|example| format!(" [example: {example}]")).unwrap_or_default();
    Arg::new(setting.name)
        .long(setting.name)
        .value_name("VALUE")
        .action(ArgAction::Append)
        .value_parser(parse)
        .help(format!("{first_sentence}{example}"))
        .help_heading(HEADING)
        // As a flag it means the same as --ignore, and it reads as if it took a file.
        .hide(setting.name == "ignore-file")
}

impl Args for Flags {
    fn augment_args(command: Command) -> Command {
        let profile = Arg::new("profile")
            .long("profile")
            .value_name("NAMES")
            .action(ArgAction::Append)
            .help("Judge only this combination of active profiles [example: prod,eu]")
            .help_heading(HEADING);
        command.args(SETTINGS.iter().map(flag)).arg(profile)
    }

    fn augment_args_for_update(command: Command) -> Command {
        Flags::augment_args(command)
    }
}

impl FromArgMatches for Flags {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Flags, Error> {
        let profiles = matches.get_many::<String>("profile").into_iter().flatten().map(String::as_str);
        let mut choices = Choices { profiles: Choices::profile_names(profiles), ..Choices::default() };
        for SettingInfo { name, .. } in SETTINGS {
            matches.get_many(name).into_iter().flatten().for_each(|given| choices.settings.overlay(given));
        }
        Ok(Flags(choices))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), Error> {
        *self = Flags::from_arg_matches(matches)?;
        Ok(())
    }
}
