use std::{fmt, str::FromStr};

/// A minor release. Parses from `3.9`, `3.9.1`, `4` or `2.7.18.RELEASE`; prints as `3.9`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Version {
    pub major: u16,
    pub minor: u16,
}

impl Version {
    pub const fn new(major: u16, minor: u16) -> Version {
        Version { major, minor }
    }
}

impl FromStr for Version {
    type Err = String;

    /// The error completes "must be ...".
    fn from_str(text: &str) -> Result<Version, String> {
        let number = |part: &str| {
            let is_plain = part.bytes().all(|byte| byte.is_ascii_digit());
            (part.parse().ok().filter(|_| is_plain)).ok_or("a version such as 3.9")
        };
        let text = text.trim();
        let Some((major, rest)) = text.split_once('.') else {
            return Ok(Version::new(number(text)?, 0));
        };
        let minor = rest.split(['.', '-']).next().unwrap_or(rest);
        Ok(Version::new(number(major)?, number(minor)?))
    }
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.major, self.minor)
    }
}
