//! JSON as Mere reads it, which no library does: a number is any run of digits and signs until it is
//! used, `\u` is just `u`, a string may hold a line break, and a repeated key is an error.

use std::collections::BTreeMap;

const MAX_DEPTH: usize = 1000;

pub enum Json<'a> {
    Null,
    Bool(bool),
    Number(&'a str),
    String(Vec<u8>),
    Array(Vec<Json<'a>>),
    Object(BTreeMap<Vec<u8>, Json<'a>>),
}

/// Gives the offset of the first error, if there is one.
pub fn parse(text: &[u8]) -> Result<Json<'_>, usize> {
    let mut parser = Parser { rest: text };
    let json = parser.value(0).filter(|_| parser.peek().is_none());
    json.ok_or(text.len() - parser.rest.len())
}

struct Parser<'a> {
    rest: &'a [u8],
}

impl<'a> Parser<'a> {
    fn peek(&mut self) -> Option<u8> {
        self.rest = self.rest.trim_ascii_start();
        self.rest.first().copied()
    }

    fn eat(&mut self, word: &str) -> Option<()> {
        self.rest = self.rest.trim_ascii_start().strip_prefix(word.as_bytes())?;
        Some(())
    }

    fn value(&mut self, depth: usize) -> Option<Json<'a>> {
        match self.peek().filter(|_| depth < MAX_DEPTH)? {
            b'n' => self.eat("null").map(|()| Json::Null),
            b't' => self.eat("true").map(|()| Json::Bool(true)),
            b'f' => self.eat("false").map(|()| Json::Bool(false)),
            b'"' => self.string().map(Json::String),
            b'-' | b'0'..=b'9' => {
                let length = self.rest.iter().take_while(|byte| b"0123456789+-.eE".contains(byte)).count();
                str::from_utf8(self.rest.split_off(..length)?).ok().map(Json::Number)
            }
            b'[' => {
                let mut items = Vec::new();
                self.separated("[", "]", |parser| parser.value(depth + 1).map(|item| items.push(item)))?;
                Some(Json::Array(items))
            }
            _ => {
                let mut members = BTreeMap::new();
                self.separated("{", "}", |parser| {
                    let key = parser.string()?;
                    parser.eat(":")?;
                    members.insert(key, parser.value(depth + 1)?).is_none().then_some(())
                })?;
                Some(Json::Object(members))
            }
        }
    }

    fn separated(
        &mut self,
        open: &str,
        close: &str,
        mut item: impl FnMut(&mut Self) -> Option<()>,
    ) -> Option<()> {
        self.eat(open)?;
        self.eat(close).or_else(|| {
            item(self)?;
            while self.eat(",").is_some() {
                item(self)?;
            }
            self.eat(close)
        })
    }

    fn string(&mut self) -> Option<Vec<u8>> {
        self.eat("\"")?;
        let mut bytes = Vec::new();
        loop {
            bytes.push(match *self.rest.split_off_first()? {
                b'"' => return str::from_utf8(&bytes).is_ok().then_some(bytes),
                b'\\' => match *self.rest.split_off_first()? {
                    b'n' => b'\n',
                    b't' => b'\t',
                    b'r' => b'\r',
                    b'b' => 0x08,
                    b'f' => 0x0C,
                    itself => itself,
                },
                byte => byte,
            });
        }
    }
}
