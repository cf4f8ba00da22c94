use crate::{Change, Document, Refusal, TextEdit};
pub(crate) fn render(_: &Document, _: &[Change]) -> Result<Vec<TextEdit>, Refusal> {
    Err(Refusal("not written yet".into()))
}
