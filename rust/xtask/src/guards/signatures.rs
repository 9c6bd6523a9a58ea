//! Writes what users can rely on in an item as lines, so that any change that breaks them changes a line.

use super::crate_source::{has_attribute, is_public};
use proc_macro2::{Delimiter, TokenStream, TokenTree};
use quote::ToTokens;
use syn::punctuated::Punctuated;
use syn::{Attribute, Fields, FnArg, Generics, ImplItem, Item, ItemImpl, Signature, Token, TraitItem};

/// The lines of an item that users reach as `path`.
pub fn of_item(path: &str, item: &Item) -> Vec<String> {
    let writer = Writer { own_type: path.rsplit("::").next().unwrap_or(path) };
    match item {
        Item::Const(it) => vec![format!("{path}: const {}", writer.text(&it.ty))],
        Item::Static(it) => vec![format!("{path}: static {}", writer.text(&it.ty))],
        Item::Type(it) => vec![format!("{path}: type{} = {}", writer.generics(&it.generics), writer.text(&it.ty))],
        Item::Fn(it) => writer.function(path, &it.sig),
        Item::Struct(it) => {
            let is_closed = it.fields.iter().all(|field| is_public(&field.vis));
            let fields = writer.fields(&it.fields, false);
            let kind = if matches!(it.fields, Fields::Unit) { "unit struct" } else { "struct" };
            writer.data_type(path, &format!("{kind}{}", writer.generics(&it.generics)), &it.attrs, fields, is_closed)
        }
        Item::Enum(it) => {
            let variants = it.variants.iter().map(|variant| {
                let fields = writer.fields(&variant.fields, true).join(", ");
                let fields = if fields.is_empty() { fields } else { format!("({fields})") };
                let number = variant.discriminant.as_ref().map(|(_, number)| format!(" = {}", writer.text(number)));
                let open = if has_attribute(&variant.attrs, "non_exhaustive") { " .." } else { "" };
                format!("{}{fields}{open}{}", variant.ident, number.unwrap_or_default())
            });
            let kind = format!("enum{}", writer.generics(&it.generics));
            writer.data_type(path, &kind, &it.attrs, variants.collect(), true)
        }
        Item::Trait(it) => {
            let members = it.items.iter().flat_map(|member| match member {
                TraitItem::Fn(function) => writer.function(&function.sig.ident.to_string(), &function.sig),
                other => vec![writer.text(other)],
            });
            let (generics, bounds) = (writer.generics(&it.generics), writer.text(&it.supertraits));
            vec![format!("{path}: trait{generics}: {bounds} {{ {} }}", members.collect::<Vec<_>>().join("; "))]
        }
        _ => Vec::new(),
    }
}

/// The lines of an `impl` block of the type that users reach as `path`.
pub fn of_impl(path: &str, block: &ItemImpl) -> Vec<String> {
    let writer = Writer { own_type: path.rsplit("::").next().unwrap_or(path) };
    let bounds = writer.generics(&block.generics);
    let members = block.items.iter().flat_map(|member| match member {
        ImplItem::Fn(it) if is_public(&it.vis) => {
            writer.function(&format!("{path}{bounds}::{}", it.sig.ident), &it.sig)
        }
        ImplItem::Const(it) if is_public(&it.vis) => {
            vec![format!("{path}::{}: const {}", it.ident, writer.text(&it.ty))]
        }
        ImplItem::Type(it) => vec![format!("{path}::{}: type = {}", it.ident, writer.text(&it.ty))],
        _ => Vec::new(),
    });
    let implemented = block.trait_.iter().map(|(name, _)| format!("{path}: impl{bounds} {}", writer.text(name)));
    members.chain(implemented).collect()
}

struct Writer<'a> {
    /// What `Self` stands for.
    own_type: &'a str,
}

impl Writer<'_> {
    /// Arguments have no names for a caller, and `const` has its own line, since gaining it breaks nothing.
    fn function(&self, path: &str, signature: &Signature) -> Vec<String> {
        let inputs = signature.inputs.iter().map(|input| match input {
            FnArg::Receiver(it) => self.text(it).trim_start_matches("mut ").to_owned(),
            FnArg::Typed(it) => self.text(&it.ty),
        });
        let (generics, inputs) = (self.generics(&signature.generics), inputs.collect::<Vec<_>>().join(", "));
        let line = format!("{path}: fn{generics}({inputs}){}", self.text(&signature.output));
        [line].into_iter().chain(signature.constness.map(|_| format!("{path}: is const"))).collect()
    }

    /// All parts stand on one line, which a new one changes, unless the type says that it may grow.
    fn data_type(&self, path: &str, kind: &str, attrs: &[Attribute], parts: Vec<String>, closed: bool) -> Vec<String> {
        let derives = attrs.iter().filter(|attribute| attribute.path().is_ident("derive"));
        let traits = derives.flat_map(|it| it.parse_args_with(Punctuated::<syn::Path, Token![,]>::parse_terminated));
        let mut lines: Vec<_> = traits.flatten().map(|name| format!("{path}: impl {}", self.text(&name))).collect();
        if has_attribute(attrs, "non_exhaustive") {
            lines.push(format!("{path}: {kind} that may grow"));
            lines.extend(parts.iter().map(|part| format!("{path}: has {part}")));
        } else {
            let parts: Vec<_> = parts.into_iter().chain((!closed).then(|| "..".into())).collect();
            lines.push(format!("{path}: {kind} {{ {} }}", parts.join(", ")));
        }
        lines
    }

    fn fields(&self, fields: &Fields, all_are_public: bool) -> Vec<String> {
        let public = fields.iter().zip(fields.members()).filter(|(field, _)| all_are_public || is_public(&field.vis));
        public.map(|(field, name)| format!("{}: {}", self.text(&name), self.text(&field.ty))).collect()
    }

    fn generics(&self, generics: &Generics) -> String {
        let clause = generics.where_clause.as_ref().map(|clause| format!(" {}", self.text(clause)));
        self.text(generics) + &clause.unwrap_or_default()
    }

    fn text(&self, syntax: &dyn ToTokens) -> String {
        let mut text = String::new();
        self.write(syntax.to_token_stream(), &mut text);
        text.replace("->", " -> ").replace(',', ", ")
    }

    /// Leaves out the modules before a name, which change with the imports of a file.
    fn write(&self, tokens: TokenStream, text: &mut String) {
        let is_in_word = |letter: char| letter.is_alphanumeric() || letter == '_';
        for token in tokens {
            if let TokenTree::Group(group) = &token {
                let ends = match group.delimiter() {
                    Delimiter::Parenthesis => ['(', ')'],
                    Delimiter::Bracket => ['[', ']'],
                    _ => ['{', '}'],
                };
                text.push(ends[0]);
                self.write(group.stream(), text);
                text.push(ends[1]);
                continue;
            }
            let word = token.to_string();
            if let Some(before) = text.strip_suffix("::") {
                let start = before.trim_end_matches(is_in_word).len();
                if before[start..].starts_with(char::is_lowercase) {
                    text.truncate(start);
                }
            }
            if text.ends_with(is_in_word) && word.starts_with(is_in_word) {
                text.push(' ');
            }
            text.push_str(if word == "Self" { self.own_type } else { &word });
        }
    }
}
