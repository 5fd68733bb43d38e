//! Values as a file gives them, before they meet a type.

#[derive(Clone)]
pub(crate) struct Data {
    pub line: usize,
    pub value: Value,
}

#[derive(Clone)]
pub(crate) enum Value {
    /// A number, a name or a word. An empty one is missing.
    Text(String),
    List(Vec<Data>),
    Object(Vec<(String, Data)>),
}

impl Data {
    pub fn text(line: usize, text: impl ToString) -> Data {
        Data { line, value: Value::Text(text.to_string()) }
    }

    pub fn list(items: impl IntoIterator<Item = Data>) -> Data {
        let items = Vec::from_iter(items);
        Data { line: items.first().map_or(0, |first| first.line), value: Value::List(items) }
    }

    /// Empty unless it is text.
    pub fn as_str(&self) -> &str {
        if let Value::Text(text) = &self.value { text } else { "" }
    }

    pub fn items(&self) -> &[Data] {
        if let Value::List(items) = &self.value { items } else { &[] }
    }

    pub fn members(&self) -> &[(String, Data)] {
        if let Value::Object(members) = &self.value { members } else { &[] }
    }

    pub fn get(&self, name: &str) -> Option<&Data> {
        self.members().iter().find(|member| member.0 == name).map(|member| &member.1)
    }
}

pub(crate) fn is_number(text: &str) -> bool {
    text.parse::<f64>().is_ok() && text.contains(|letter: char| letter.is_ascii_digit())
}
