//! Expressions. A variable that is not plain may be a value or a reference, so it is used only through `place`.

use super::{Emitter, variant, whole};
use crate::ir::{Binary, Expr, Op, Type};
use proc_macro2::{Literal, TokenStream};
use quote::{format_ident, quote};

pub(super) fn integer(value: i64) -> TokenStream {
    // Left to itself, Rust would take a literal that meets no `i64` for an `i32`.
    let literal =
        if i32::try_from(value).is_ok() { Literal::i64_unsuffixed(value) } else { Literal::i64_suffixed(value) };
    match value {
        i64::MIN => quote!(i64::MIN),
        i64::MAX => quote!(i64::MAX),
        _ => whole(quote!(#literal)),
    }
}

impl Emitter<'_> {
    /// Something to borrow or to call a method on, with no copy made of a list.
    pub(super) fn place(&self, expr: &Expr) -> TokenStream {
        let (args, at) = (&expr.args, self.at(expr.span));
        whole(match (&expr.op, args.first().map(|first| &first.ty)) {
            (Op::Var(var), _) => {
                let var = self.var(*var);
                quote!(#var)
            }
            (Op::Field(field), Some(Type::Record(record))) => {
                let (base, name) =
                    (self.place(&args[0]), &self.names.fields[&self.spec.records[*record].fields[*field].var]);
                quote!(#base.#name)
            }
            (Op::Item | Op::Sized, _) => {
                let (list, number) = (self.place(&args[0]), self.value(&args[1]));
                if expr.op == Op::Item {
                    quote!(*rt::item(&#list, #number, #at)?)
                } else {
                    quote!(rt::sized(&#list, #number, #at)?)
                }
            }
            _ => self.computed(expr),
        })
    }

    /// An owned value.
    pub(super) fn value(&self, expr: &Expr) -> TokenStream {
        let place = self.place(expr);
        match (&expr.op, &expr.ty) {
            (Op::Var(_) | Op::Field(_) | Op::Item | Op::Sized, Type::List(_)) => quote!(#place.to_vec()),
            (Op::Var(_) | Op::Field(_) | Op::Item, ty) if !ty.is_plain() => quote!(#place.clone()),
            _ => place,
        }
    }

    pub(super) fn width(&self, ty: &Type) -> TokenStream {
        ty.width().map_or(quote!(rt::MAX_WIDTH), |width| self.value(width))
    }

    fn computed(&self, expr: &Expr) -> TokenStream {
        match &expr.op {
            _ if let Some(read) = self.of_choices(expr) => read,
            Op::Graph(operation) => self.on_graph(*operation, expr),
            Op::Binary(binary) => self.binary(*binary, expr),
            Op::Convert | Op::Cut
                if expr.args[0].op == Op::Bit && self.is_short_position(&expr.args[0].args[0], &expr.ty) =>
            {
                let position = self.value(&expr.args[0].args[0]);
                quote!(rt::short_bit(#position))
            }
            Op::Convert => self.convert(&expr.args[0], &expr.ty, expr.span),
            Op::Fold(fold) => self.reduced(expr, self.reading_early(expr, || self.fold(*fold, expr))),
            Op::If if self.is_fast() && self.is_cheap_choice(&expr.args[0], &expr.args[1], &expr.args[2]) => self
                .reading_once(expr, || {
                    let select = if expr.ty.item().is_some() { quote!(select_items) } else { quote!(select) };
                    let values = expr.args.iter().map(|arg| self.value(arg));
                    quote!(rt::#select(#(#values),*))
                }),
            Op::If => self.calling_once(expr, || {
                self.of_values(expr, &expr.args.iter().map(|arg| self.value(arg)).collect::<Vec<_>>())
            }),
            Op::Call(_) if let Some(early) = self.made_early(expr) => quote!(#early),
            Op::Len => {
                let list = self.place(&expr.args[0]);
                quote!(#list.len() as i64)
            }
            Op::Entry(table) => self.entry(*table, expr),
            Op::Entries(table) => self.entries(*table, expr),
            Op::Call(function) => {
                let (name, args) = (&self.names.functions[*function], self.arguments(&expr.args));
                quote!(#name(#(#args),*)?)
            }
            _ => self.of_values(expr, &expr.args.iter().map(|arg| self.value(arg)).collect::<Vec<_>>()),
        }
    }

    /// As a function takes them.
    pub(super) fn arguments(&self, args: &[Expr]) -> Vec<TokenStream> {
        let argument = |arg: &Expr| {
            let (borrow, place) = ((!arg.ty.is_plain()).then(|| quote!(&)), self.place(arg));
            quote!(#borrow #place)
        };
        args.iter().map(argument).collect()
    }

    fn of_values(&self, expr: &Expr, values: &[TokenStream]) -> TokenStream {
        let (at, inner) = (self.at(expr.span), self.ty(expr.ty.item().unwrap_or(expr.ty.present())));
        let checked = |name: &str| {
            let name = format_ident!("{name}");
            quote!(rt::#name(#(#values,)* #at)?)
        };
        match (&expr.op, values, &expr.ty) {
            (Op::Int(value), ..) => integer(*value),
            (Op::Big(value), ..) => {
                let digits = value.to_string();
                quote!(rt::big(#digits))
            }
            (Op::Real(value), ..) => quote!(#value),
            (Op::Bool(value), ..) => quote!(#value),
            (Op::Char(letter), ..) => quote!(#letter),
            (Op::Text(text), ..) => quote!(#text),
            (Op::Mask(0), ..) => quote!(EMPTY),
            (Op::Mask(bits), ..) => {
                let bits = Literal::u128_unsuffixed(*bits);
                quote!(Mask::new(#bits))
            }
            (Op::None, ..) => quote!(None::<#inner>),
            (Op::Not | Op::Cut, [mask], ty @ Type::Mask(_)) => {
                let (operator, width) = (if expr.op == Op::Not { quote!(^) } else { quote!(&) }, self.width(ty));
                let result = quote!(#mask #operator rt::all(#width));
                if self.is_short(ty) { quote!(rt::short(#result)) } else { result }
            }
            (Op::Not, [value], _) => quote!(!#value),
            (Op::If, [condition, then, otherwise], _) => quote!(if #condition { #then } else { #otherwise }),
            (Op::Otherwise, [value, default], Type::Maybe(_)) => {
                quote!(match #value { None => #default, element => element })
            }
            (Op::Otherwise, [value, _], Type::Int) if let Some(default) = self.spec.constant(&expr.args[1]) => {
                let default = integer(default);
                quote!(rt::or_int(#value, #default))
            }
            (Op::Otherwise, [value, default], _) => quote!(match #value { None => #default, Some(element) => element }),
            (Op::Present(var), [value, body], _) => {
                let var = self.var(*var);
                quote!(match #value { None => None, Some(#var) => #body })
            }
            (Op::List, [], _) => quote!(Vec::<#inner>::new()),
            (Op::List, _, Type::Tuple(..)) => quote!([#(#values),*]),
            (Op::List, ..) => quote!(Vec::from([#(#values),*])),
            (Op::Has, [mask, position], _) if self.is_short_position(&expr.args[1], &expr.args[0].ty) => {
                quote!(#mask & rt::short_bit(#position) != EMPTY)
            }
            (Op::Has, [mask, position], _) => {
                let width = self.width(&expr.args[0].ty);
                quote!(rt::has(#mask, #position, #width, #at)?)
            }
            (Op::Lowest, ..) => quote!(rt::lowest(#(#values)*)),
            (Op::Popcount, ..) => quote!(rt::popcount(#(#values)*)),
            (Op::Least | Op::Greatest, [a, b], ty) => self.best(expr.op == Op::Least, [a, b], ty),
            (Op::Abs, _, Type::Real) => quote!(f64::abs(#(#values)*)),
            (Op::Abs, _, Type::Big) => quote!(rt::big_abs(#(&#values)*)),
            (Op::Pow, [base, exponent], Type::Big) => quote!(rt::big_pow(&#base, #exponent, #at)?),
            (Op::Pow, [base, exponent], Type::Residue(modulus)) => {
                let modulus = self.modulus(modulus);
                quote!(rt::mod_pow(#base, &#exponent, #modulus, #at)?)
            }
            (Op::Gcd, _, Type::Big) => quote!(rt::big_gcd(#(&#values,)* #at)?),
            (Op::Gcd, ..) => checked("gcd"),
            (Op::Function(function), ..) => {
                let function = variant(function);
                quote!(rt::Function::#function.apply(&[#(#values),*], #at)?)
            }
            (Op::Amount(valuation), ..) => {
                let valuation = variant(valuation);
                quote!(rt::Valuation::#valuation.amount(#(#values,)* #at)?)
            }
            (Op::Moderate { may_be_negative }, ..) => quote!(rt::moderate(#(#values,)* #may_be_negative)?),
            (Op::Sorted, ..) => quote!(rt::sorted(#(#values)*)),
            (Op::Join, ..) => quote!(rt::join(&[#(&#values),*])),
            (Op::Fixed, ..) => checked("fixed"),
            (Op::Scientific, ..) => checked("scientific"),
            (Op::Abs, ..) => checked("abs"),
            (Op::Within, ..) => checked("within"),
            (Op::Width, ..) => checked("width"),
            (Op::Modulus, ..) => checked("modulus"),
            (Op::Bit, ..) => checked("bit"),
            (Op::Full, ..) => checked("full"),
            (Op::Pow, ..) => checked("pow"),
            (op, ..) => unreachable!("{op:?} is written elsewhere"),
        }
    }

    fn binary(&self, binary: Binary, expr: &Expr) -> TokenStream {
        let (left, right) = (&expr.args[0], &expr.args[1]);
        if let Type::List(_) = left.ty {
            let (left, operator, right) = (self.place(left), symbol(binary), self.place(right));
            return quote!(#left[..] #operator #right[..]);
        }
        if self.is_fast() && keeps_infinity(expr) {
            let (value, at) = (self.loose_real(expr), self.at(expr.span));
            return quote!(rt::finite(#value, #at)?);
        }
        self.operate(binary, [self.value(left), self.value(right)], &expr.ty, &self.at(expr.span))
    }

    /// A real whose sums and products are not checked, since the check of the whole finds any that is not finite.
    pub(super) fn loose_real(&self, expr: &Expr) -> TokenStream {
        let (Op::Binary(binary), true) = (&expr.op, keeps_infinity(expr)) else { return self.value(expr) };
        let (left, operator, right) = (self.loose_real(&expr.args[0]), symbol(*binary), self.loose_real(&expr.args[1]));
        whole(quote!(#left #operator #right))
    }

    /// `ty` is the type of the result.
    pub(super) fn operate(
        &self,
        binary: Binary,
        [left, right]: [TokenStream; 2],
        ty: &Type,
        at: &TokenStream,
    ) -> TokenStream {
        let (operator, name) = (symbol(binary), binary.name());
        let function = |prefix: &str| format_ident!("{prefix}{name}");
        match (ty, binary) {
            _ if binary.is_bitwise() || matches!(ty, Type::Bool) => quote!(#left #operator #right),
            (Type::Mask(_), Binary::Shr) => quote!(rt::shift_down(#left, #right, #at)?),
            (Type::Mask(None), _) => quote!(rt::shift_up_whole(#left, #right, #at)?),
            (Type::Mask(_), _) => {
                let width = self.width(ty);
                quote!(rt::shift_up(#left, #right, #width, #at)?)
            }
            (Type::Real, _) => quote!(rt::finite(#left #operator #right, #at)?),
            (Type::Big, Binary::Div) => quote!(rt::big_div_rem(&#left, &#right, #at)?.0),
            (Type::Big, Binary::Rem) => quote!(rt::big_div_rem(&#left, &#right, #at)?.1),
            (Type::Big, _) => {
                let function = function("big_");
                quote!(rt::#function(&#left, &#right))
            }
            (Type::Residue(modulus), _) => {
                let (function, modulus) = (function("mod_"), self.modulus(modulus));
                quote!(rt::#function(#left, #right, #modulus))
            }
            _ => {
                let function = function("");
                quote!(rt::#function(#left, #right, #at)?)
            }
        }
    }
}

/// Whether this is arithmetic on reals that is not finite if an operand is not.
fn keeps_infinity(expr: &Expr) -> bool {
    matches!((&expr.op, &expr.ty), (Op::Binary(Binary::Add | Binary::Sub | Binary::Mul), Type::Real))
}

pub(super) fn symbol(binary: Binary) -> TokenStream {
    binary.symbol().parse().expect("the operators are Rust's")
}
