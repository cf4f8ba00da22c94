//! The parts of one `pom.xml` that decide versions and dependencies.

use crate::build::variables::UNREADABLE;
use quick_xml::{Reader, events::Event};
use std::{collections::HashMap, mem};

#[derive(Default)]
pub struct Pom {
    pub own: Coordinates,
    pub parent: Option<Coordinates>,
    pub properties: HashMap<String, String>,
    pub dependencies: Vec<Coordinates>,
    pub managed: Vec<Coordinates>,
    pub modules: Vec<String>,
}

#[derive(Default)]
pub struct Coordinates {
    pub group: String,
    pub artifact: String,
    pub version: Option<String>,
    pub scope: String,
    pub relative_path: Option<String>,
}

impl Coordinates {
    fn set(&mut self, element: &str, text: &str) {
        match element {
            "groupId" => self.group = text.to_owned(),
            "artifactId" => self.artifact = text.to_owned(),
            "version" => self.version = Some(text.to_owned()),
            "scope" => self.scope = text.to_owned(),
            "relativePath" => self.relative_path = Some(text.to_owned()),
            _ => {}
        }
    }
}

impl Pom {
    /// A file that is not well formed says nothing.
    pub fn parse(xml: &str) -> Pom {
        let mut reader = Reader::from_str(xml);
        reader.config_mut().expand_empty_elements = true;
        let mut builder = Builder::default();
        let (mut path, mut text) = (Vec::new(), String::new());
        loop {
            match reader.read_event() {
                Ok(Event::Start(element)) => {
                    path.push(String::from_utf8_lossy(element.local_name().as_ref()).into_owned());
                    text.clear();
                }
                Ok(Event::Text(part)) => text.push_str(&String::from_utf8_lossy(&part)),
                Ok(Event::CData(part)) => text.push_str(&String::from_utf8_lossy(&part)),
                Ok(Event::End(_)) => {
                    let mut names = [""; 6];
                    if let Some(names) = names.get_mut(..path.len()) {
                        names.iter_mut().zip(&path).for_each(|(name, element)| *name = element);
                        builder.element(names, text.trim());
                    }
                    path.pop();
                }
                Ok(Event::Eof) if path.is_empty() => return builder.finish(),
                Ok(Event::Eof) | Err(_) => return Pom::default(),
                Ok(_) => {}
            }
        }
    }
}

#[derive(Default)]
struct Profile {
    properties: Vec<String>,
    dependencies: Vec<Coordinates>,
    activates_itself: bool,
    is_default: bool,
}

#[derive(Default)]
struct Builder {
    pom: Pom,
    dependency: Coordinates,
    profile: Profile,
    /// Properties that a profile may replace without being asked for.
    uncertain: Vec<String>,
}

impl Builder {
    fn element(&mut self, path: &[&str], text: &str) {
        let ["project", path @ ..] = path else { return };
        match *path {
            [name] => self.pom.own.set(name, text),
            ["parent", name] => self.pom.parent.get_or_insert_default().set(name, text),
            ["modules", "module"] => self.pom.modules.push(text.to_owned()),
            ["properties", name] => drop(self.pom.properties.insert(name.to_owned(), text.to_owned())),
            ["dependencies", "dependency", name]
            | ["profiles", "profile", "dependencies", "dependency", name]
            | ["dependencyManagement", "dependencies", "dependency", name] => {
                self.dependency.set(name, text);
            }
            ["dependencies", "dependency"] => self.pom.dependencies.push(mem::take(&mut self.dependency)),
            ["dependencyManagement", "dependencies", "dependency"] => {
                self.pom.managed.push(mem::take(&mut self.dependency))
            }
            ["profiles", "profile", "properties", name] => self.profile.properties.push(name.to_owned()),
            ["profiles", "profile", "dependencies", "dependency"] => {
                self.profile.dependencies.push(mem::take(&mut self.dependency))
            }
            ["profiles", "profile", "activation", name] => {
                self.profile.activates_itself |= text != "false";
                self.profile.is_default |= name == "activeByDefault" && text == "true";
            }
            ["profiles", "profile"] => {
                let profile = mem::take(&mut self.profile);
                if profile.activates_itself {
                    self.uncertain.extend(profile.properties);
                }
                if profile.is_default {
                    self.pom.dependencies.extend(profile.dependencies);
                }
            }
            _ => {}
        }
    }

    fn finish(mut self) -> Pom {
        self.pom.properties.extend(self.uncertain.into_iter().map(|name| (name, UNREADABLE.to_owned())));
        self.pom
    }
}
