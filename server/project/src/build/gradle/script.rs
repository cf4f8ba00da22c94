//! What one Gradle script declares, in Groovy or Kotlin. Values keep their `${name}` references.

use super::values::{self, ACCESSORS, arguments, find, reference, split};
use crate::build::variables::UNREADABLE;
use crate::jvm::{
    Language,
    tokens::{Kind, Token, tokenize},
};

const PLATFORMS: [&str; 3] = ["platform", "enforcedPlatform", "mavenBom"];

/// The projects that a declaration is for.
#[derive(Clone, PartialEq)]
pub enum Scope {
    Own,
    Subprojects,
    All,
    Named(String),
}

pub struct Declared {
    pub fact: Fact,
    pub scope: Scope,
    /// It stands under a condition.
    pub uncertain: bool,
}

pub enum Fact {
    Variable {
        name: String,
        value: String,
    },
    /// `id` or `id:version`.
    Plugin {
        notation: String,
        applied: bool,
    },
    /// `group:artifact` or `group:artifact:version`, and the version of its `strictly`.
    Dependency {
        notation: String,
        strictly: Option<String>,
        role: Role,
    },
    /// A dependency on another project, by its folder under the root.
    Project(String),
    /// `apply from`
    Script(String),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Library,
    /// Its version wins over a higher one.
    Forced,
    Platform,
    Classpath,
}

pub fn parse(text: &str, language: Language) -> Vec<Declared> {
    let mut reader = Reader { language, declared: Vec::new() };
    reader.block(&tokenize(text, language), &Context { scope: Scope::Own, uncertain: false, block: "" });
    reader.declared
}

struct Reader {
    language: Language,
    declared: Vec<Declared>,
}

#[derive(Clone)]
struct Context<'a> {
    scope: Scope,
    uncertain: bool,
    block: &'a str,
}

impl Reader {
    fn block(&mut self, tokens: &[Token], context: &Context) {
        let continues = |last: &Token, next: &Token| {
            last.text != ";"
                && next.text != ";"
                && (!next.starts_line
                    || matches!(last.text, "," | "=" | "+" | "else")
                    || matches!(next.text, "." | "?:" | "{"))
        };
        for statement in tokens.chunk_by(continues) {
            self.statement(statement, context);
        }
    }

    fn value(&self, tokens: &[Token]) -> String {
        values::value(tokens, self.language)
    }

    fn declare(&mut self, fact: Fact, context: &Context) {
        self.declared.push(Declared { fact, scope: context.scope.clone(), uncertain: context.uncertain });
    }

    fn statement(&mut self, tokens: &[Token], context: &Context) {
        let bare = without_conditions(tokens);
        if bare.len() < tokens.len() && bare.first().is_some_and(|next| next.text != "{") {
            return self.statement(bare, &Context { uncertain: true, ..context.clone() });
        }
        let first = tokens[0].text;
        if let Some(at) = tokens.iter().position(|token| matches!(token.text, "=" | "+=" | "by")) {
            return self.assignment(&tokens[..at], &tokens[at + 1..], context);
        }
        match (context.block, first) {
            (_, "if" | "else" | "when" | "switch") => {}
            ("plugins", "id" | "alias") => return self.plugin(&tokens[1..], context),
            (_, "apply") if tokens.len() > 1 && tokens[1].text != "{" => {
                return self.apply(arguments(&tokens[1..]), context);
            }
            ("apply", "plugin" | "from") => return self.apply(tokens, context),
            ("dependencies" | "constraints" | "imports" | "resolutionStrategy", _)
                if tokens.len() > 1 && tokens[1].text != "{" =>
            {
                return self.dependency(tokens, context);
            }
            _ => {}
        }
        let is_owner =
            |token: &&Token| matches!(token.text, "." | "resolutionStrategy") || ACCESSORS.contains(&token.text);
        if let call @ [method, listed @ ..] = &tokens[tokens.iter().take_while(is_owner).count()..] {
            match (method.text, &split(arguments(listed))[..]) {
                ("set", [name, value]) => return self.assignment(name, value, context),
                ("force", _) => return self.dependency(call, context),
                _ => {}
            }
        }
        self.nested_blocks(tokens, context);
    }

    fn nested_blocks(&mut self, tokens: &[Token], context: &Context) {
        let mut inner = context.clone();
        let is_name = |token: &&Token| token.kind == Kind::Word;
        inner.block =
            tokens.iter().take_while(|token| token.text != "{").filter(is_name).last().map_or("", |name| name.text);
        match (tokens[0].text, tokens.get(1)) {
            ("subprojects", _) => inner.scope = Scope::Subprojects,
            ("allprojects", _) => inner.scope = Scope::All,
            ("project", Some(path)) if path.text == "(" => {
                let path = self.value(&path.inside);
                inner.scope = Scope::Named(path.rsplit(':').next().unwrap_or_default().to_owned());
            }
            ("configure", Some(projects)) if projects.text == "(" => {
                inner.scope = Scope::Subprojects;
                inner.uncertain |=
                    !matches!(&projects.inside[..], [all] if matches!(all.text, "subprojects" | "allprojects"));
            }
            ("if" | "else" | "when" | "switch", _) => (inner.uncertain, inner.block) = (true, context.block),
            ("testing" | "tasks" | "task" | "publishing", _) => return,
            _ => {}
        }
        for block in tokens.iter().filter(|token| token.text == "{") {
            if inner.block == "eachDependency" {
                self.resolution_rule(&block.inside, context);
            } else {
                self.block(&block.inside, &inner);
            }
        }
    }

    /// A rule that mentions Kafka may set any version.
    fn resolution_rule(&mut self, tokens: &[Token], context: &Context) {
        if find(tokens, &|token| token.kind == Kind::String && token.text.contains("kafka")).is_some() {
            let notation = format!("org.apache.kafka:kafka-clients:{UNREADABLE}");
            self.declare(Fact::Dependency { notation, strictly: None, role: Role::Forced }, context);
        }
    }

    fn assignment(&mut self, target: &[Token], value: &[Token], context: &Context) {
        let untyped = target.split(|token| token.text == ":").next().unwrap_or_default();
        let start = untyped.iter().rposition(|token| matches!(token.text, "def" | "val" | "var" | "final"));
        let Some(name) = reference(&untyped[start.map_or(0, |at| at + 1)..]) else {
            return;
        };
        match value {
            // `val name: String by project` only reads a variable.
            [delegate] if ACCESSORS.contains(&delegate.text) => {}
            [delegate, initial] if delegate.text == "extra" && initial.text != "[" => {
                self.variable(name, &initial.inside, context)
            }
            _ => self.variable(name, value, context),
        }
    }

    fn variable(&mut self, name: String, value: &[Token], context: &Context) {
        if let [map] = value
            && map.text == "["
        {
            for entry in split(&map.inside) {
                if let [key, colon, value @ ..] = entry
                    && colon.text == ":"
                {
                    self.variable(format!("{name}.{}", key.text.trim_matches(['\'', '"'])), value, context);
                }
            }
            return;
        }
        let value = self.value(value);
        // `val name = property("name")` adds nothing.
        if value != format!("${{{name}}}") {
            self.declare(Fact::Variable { name, value }, context);
        }
    }

    fn plugin(&mut self, tokens: &[Token], context: &Context) {
        let is_option = |token: &Token| matches!(token.text, "version" | "apply");
        let mut parts = tokens.chunk_by(|_, next| !is_option(next)).map(|part| match part {
            [part @ .., dot] if dot.text == "." => part,
            part => part,
        });
        let mut notation = self.value(parts.next().unwrap_or_default());
        let mut applied = true;
        for part in parts {
            match part {
                [option, version @ ..] if option.text == "version" => {
                    notation = format!("{notation}:{}", self.value(version))
                }
                _ => applied = find(part, &|token| token.text == "false").is_none(),
            }
        }
        self.declare(Fact::Plugin { notation, applied }, context);
    }

    fn apply(&mut self, tokens: &[Token], context: &Context) {
        let [what, rest @ ..] = tokens else { return };
        let value = self.value(if rest.len() > 1 { &rest[1..] } else { rest });
        match what.text {
            "plugin" => self.declare(Fact::Plugin { notation: value, applied: true }, context),
            "from" => self.declare(Fact::Script(value), context),
            _ => {}
        }
    }

    fn dependency(&mut self, tokens: &[Token], context: &Context) {
        let configuration = tokens[0].text.trim_matches('"');
        let (call, options) = match &tokens[1..] {
            [call @ .., options] if options.text == "{" => (call, &options.inside[..]),
            call => (call, &[][..]),
        };
        let mut listed = arguments(call);
        let strict =
            find(options, &|token| token.text == "strictly").map(|rest| self.value(&rest[1..rest.len().min(2)]));
        let role = match (configuration, listed) {
            _ if configuration.starts_with("test") || configuration.contains("Test") => return,
            (_, [wrapper, inner]) if PLATFORMS.contains(&wrapper.text) => {
                listed = &inner.inside;
                Role::Platform
            }
            ("mavenBom", _) => Role::Platform,
            ("classpath", _) => Role::Classpath,
            ("force" | "dependency", _) => Role::Forced,
            _ if strict.is_some() => Role::Forced,
            _ => Role::Library,
        };
        if let Some(folder) = values::project_folder(listed).filter(|_| role == Role::Library) {
            return self.declare(Fact::Project(folder), context);
        }
        let listed = split(listed);
        let named = |name: &str| {
            let argument = listed.iter().find(|argument| {
                argument.len() > 2 && argument[0].text == name && matches!(argument[1].text, ":" | "=")
            });
            argument.map(|argument| self.value(&argument[2..]))
        };
        let notations: Vec<String> = match named("group") {
            Some(group) => {
                vec![[Some(group), named("name"), named("version")].into_iter().flatten().collect::<Vec<_>>().join(":")]
            }
            None => listed.iter().map(|argument| self.value(argument)).collect(),
        };
        for notation in notations {
            self.declare(Fact::Dependency { notation, strictly: strict.clone(), role }, context);
        }
    }
}

/// What follows any `if (...)` and `else`.
fn without_conditions<'t, 'a>(mut tokens: &'t [Token<'a>]) -> &'t [Token<'a>] {
    loop {
        tokens = match tokens {
            [keyword, _, rest @ ..] if keyword.text == "if" => rest,
            [keyword, rest @ ..] if keyword.text == "else" => rest,
            _ => return tokens,
        };
    }
}
