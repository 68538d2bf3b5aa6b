//! Reads the structs and classes in a student's source, for hints on what the bytes of a block mean.
//!
//! The heap alone cannot tell `next` from `previous`, a number from a short name, or a list's first
//! node from any other block. This is no compiler, though. Where it does not know the size of a
//! member, it gives no offset for that one or for those after it.

use std::collections::HashMap;

use super::declarations::{Declared, after_braces, declarations, definition, statements};

/// The size of a pointer. The program runs on the same machine as we do.
pub const WORD: usize = size_of::<usize>();

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// A pointer to another of the same struct.
    Link,
    /// An array of `char`.
    Text,
    TextPointer,
    Letter,
    Int,
    Float,
    Double,
    Other,
}

#[derive(Clone)]
pub struct Member {
    pub name: String,
    pub kind: Kind,
    pub offset: Option<usize>,
    pub size: Option<usize>,
}

pub struct Struct {
    name: String,
    /// A member that is itself a struct stands here as its own members.
    pub members: Vec<Member>,
    pub layout: Option<Layout>,
}

#[derive(Clone, Copy)]
pub struct Layout {
    pub size: usize,
    alignment: usize,
}

#[derive(Default)]
pub struct Structs {
    pub all: Vec<Struct>,
    /// For each name from a `typedef`, the type that it stands for and whether it is a pointer to it.
    aliases: HashMap<String, (String, bool)>,
    /// The names that stand for a whole number.
    constants: HashMap<String, usize>,
}

impl Struct {
    pub fn links(&self) -> Vec<&Member> {
        self.members.iter().filter(|member| member.kind == Kind::Link).collect()
    }
}

impl Structs {
    pub fn declared_in(words: &[&str]) -> Structs {
        let mut structs = Structs::default();
        for start in 0..words.len() {
            match words[start..] {
                ["define", name, value, ..]
                | ["int" | "size_t" | "{" | ",", name, "=", value, ..] => {
                    if let Ok(value) = value.parse() {
                        structs.constants.entry(name.to_string()).or_insert(value);
                    }
                }
                ["typedef", ref rest @ ..] => structs.read_typedef(rest),
                _ => {}
            }
        }
        for start in 0..words.len() {
            if let Some((name, body)) = definition(&words[start..]) {
                structs.read_struct(name, body);
            }
        }
        structs
    }

    /// The type that a name stands for, and whether the name means a pointer to it.
    pub fn meaning_of<'a>(&'a self, name: &'a str) -> (&'a str, bool) {
        self.aliases.get(name).map_or((name, false), |(meant, is_pointer)| (meant, *is_pointer))
    }

    pub fn called(&self, name: &str) -> Option<&Struct> {
        self.all.iter().find(|it| it.name == self.meaning_of(name).0)
    }

    /// Reads what follows `typedef`, such as `struct node { ... } Node, *List;`.
    fn read_typedef(&mut self, words: &[&str]) {
        let (meant, names) = match (definition(words), words) {
            (Some((name, _)), _) => (name, after_braces(words)),
            (None, ["enum", "{", ..] | ["enum", _, "{", ..]) => ("enum", after_braces(words)),
            (None, ["struct" | "unsigned" | "const", name, rest @ ..] | [name, rest @ ..]) => {
                (*name, rest)
            }
            (None, []) => return,
        };
        let meant = self.meaning_of(meant).0.to_string();
        let names = names.split(|&word| word == ";").next().unwrap_or_default();
        for name in names.split(|&word| word == ",") {
            if let [alias] | ["*", alias] = name {
                self.aliases.insert(alias.to_string(), (meant.clone(), name.len() == 2));
            }
        }
    }

    fn read_struct(&mut self, name: &str, body: &[&str]) {
        let mut members = Vec::new();
        // An object with a virtual function has a hidden pointer in front of its members.
        let mut layout = (!body.contains(&"virtual")).then_some(Layout { size: 0, alignment: 1 });
        for statement in statements(body) {
            for declared in declarations(statement) {
                let (kind, own_layout) = self.kind_and_layout(&declared, name);
                let offset =
                    layout.zip(own_layout).map(|(it, own)| it.size.next_multiple_of(own.alignment));
                layout = layout.zip(own_layout).zip(offset).map(|((it, own), offset)| Layout {
                    size: offset + own.size,
                    alignment: it.alignment.max(own.alignment),
                });
                match self.nested_struct(&declared) {
                    Some(nested) => members.extend(nested_members(nested, offset)),
                    None => members.push(Member {
                        name: declared.name.to_string(),
                        kind,
                        offset,
                        size: own_layout.map(|it| it.size),
                    }),
                }
            }
        }
        let padded = |it: Layout| Layout { size: it.size.next_multiple_of(it.alignment), ..it };
        self.all.push(Struct { name: name.to_string(), members, layout: layout.map(padded) });
    }

    fn nested_struct(&self, declared: &Declared) -> Option<&Struct> {
        let type_name = declared.type_words.last()?;
        let is_plain = declared.stars == 0 && declared.lengths.is_empty();
        let nested = self.called(type_name).filter(|it| it.members.len() <= MOST_NESTED_MEMBERS);
        nested.filter(|_| is_plain && !self.meaning_of(type_name).1)
    }

    fn kind_and_layout(&self, declared: &Declared, own_name: &str) -> (Kind, Option<Layout>) {
        let (kind, element) = self.element(declared, own_name);
        if declared.lengths.is_empty() {
            return (kind, element);
        }
        let mut layout = element;
        for length in &declared.lengths {
            layout = layout.zip(self.value_of(length)).and_then(|(it, length)| {
                let size = it.size.checked_mul(length).filter(|&size| size <= LARGEST_MEMBER)?;
                Some(Layout { size, ..it })
            });
        }
        let is_text = kind == Kind::Letter && declared.lengths.len() == 1;
        (if is_text { Kind::Text } else { Kind::Other }, layout)
    }

    /// The kind and layout of a member, or of one element if it is an array.
    fn element(&self, declared: &Declared, own_name: &str) -> (Kind, Option<Layout>) {
        let scalar = |kind, size| (kind, Some(Layout { size, alignment: size }));
        let meanings: Vec<(&str, bool)> =
            declared.type_words.iter().map(|word| self.meaning_of(word)).collect();
        let has = |name: &str| meanings.iter().any(|(meant, _)| *meant == name);
        let is_template = has("<") && declared.stars == 0;
        let stars = declared.stars
            + meanings.iter().filter(|(_, is_pointer)| *is_pointer).count()
            + usize::from(has("unique_ptr"));
        match stars {
            _ if is_template && !has("unique_ptr") => (Kind::Other, None),
            1 if has(own_name) => scalar(Kind::Link, WORD),
            1 if has("void") && declared.name == "next" => scalar(Kind::Link, WORD),
            1 if has("char") => scalar(Kind::TextPointer, WORD),
            1.. => scalar(Kind::Other, WORD),
            0 if has("char") => scalar(Kind::Letter, 1),
            0 if has("bool") || has("_Bool") => scalar(Kind::Other, 1),
            0 if has("short") => scalar(Kind::Other, 2),
            0 if has("double") => scalar(Kind::Double, 8),
            0 if has("long") || has("size_t") => scalar(Kind::Other, WORD),
            0 if has("float") => scalar(Kind::Float, 4),
            0 if has("int") || has("unsigned") || has("enum") => scalar(Kind::Int, 4),
            0 => {
                let nested = declared.type_words.last().and_then(|name| self.called(name));
                (Kind::Other, nested.and_then(|it| it.layout))
            }
        }
    }

    /// The value of an array's length, such as `20` or `LONGEST + 1`.
    fn value_of(&self, words: &[&str]) -> Option<usize> {
        let value = |word: &str| word.parse().ok().or(self.constants.get(word).copied());
        match *words {
            [only] => value(only),
            [first, "+", second] => value(first)?.checked_add(value(second)?),
            _ => None,
        }
    }
}

/// These keep a strange source from making us overflow, or run out of memory.
const LARGEST_MEMBER: usize = 1 << 20;
const MOST_NESTED_MEMBERS: usize = 100;

fn nested_members(nested: &Struct, start: Option<usize>) -> Vec<Member> {
    let mut members = nested.members.clone();
    for member in &mut members {
        member.offset = start.zip(member.offset).map(|(start, offset)| start + offset);
        // It links to another of the inner struct, and not to another of the outer one.
        if member.kind == Kind::Link {
            member.kind = Kind::Other;
        }
    }
    members
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::support::Random;

    fn offsets(source: &str) -> Vec<Option<usize>> {
        let structs = Structs::declared_in(&source.split_whitespace().collect::<Vec<_>>());
        structs.all.last().unwrap().members.iter().map(|member| member.offset).collect()
    }

    #[test]
    fn members_lie_where_a_compiler_puts_them_until_one_is_unknown() {
        let plain = "# define N 19 struct at { short x , y ; } ; \
            typedef struct { char mark , name [ N + 1 ] ; struct at bow ; double d ; } Ship ;";
        assert_eq!(offsets(plain), [0, 1, 22, 24, 32].map(Some));
        let class =
            "class Ship { public : Ship ( ) { } int size = 0 ; string name ; Ship * next ; } ;";
        assert_eq!(offsets(class), [Some(0), None, None]);
    }

    #[test]
    fn any_jumble_of_words_is_read_to_its_end() {
        let words: Vec<&str> =
            "struct struct typedef class enum a a b { { } } ; ; , * [ ] ( = char int 9 99999999999 <"
                .split(' ')
                .collect();
        let mut random = Random::new(1);
        let mut members = 0;
        for _ in 0..5_000 {
            let mut source = vec!["struct", "a", "{"];
            source.extend((0..40).filter_map(|_| random.pick(&words)));
            for found in Structs::declared_in(&source).all {
                let size = found.layout.map_or(usize::MAX, |layout| layout.size);
                assert!(found.members.iter().all(|member| member.offset.unwrap_or(0) <= size));
                members += found.members.len();
            }
        }
        assert!(members > 1_000);
    }
}
