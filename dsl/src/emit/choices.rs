//! Choices and their rules. An expression that reads choices is written as any other, inside a closure that the runtime
//! evaluates for each value of what it reads. Only sums, `any` and `all` are handed over term by term.

use super::{Emitter, number, variant};
use crate::ir::{Binary, Expr, Fold, Goal, OnGraph, Op, Property, Rule, Rules, Subgraph, Type};
use proc_macro2::TokenStream;
use quote::quote;

fn subgraph(Subgraph { choice, value }: Subgraph) -> TokenStream {
    let (choice, value) = (number(choice), number(value.into()));
    quote!((#choice, #value))
}

impl Emitter<'_> {
    pub(super) fn on_graph(&self, operation: OnGraph, expr: &Expr) -> TokenStream {
        let (at, places) = (self.at(expr.span), Vec::from_iter(expr.args.iter().map(|arg| self.place(arg))));
        let (first, last) = (&places[0], &places[places.len() - 1]);
        match operation {
            OnGraph::Grid => quote!(rt::Multigraph::of_grid(#first, #last, #at, run)?),
            OnGraph::OfEdges => {
                let end = &places[1];
                quote!(rt::Multigraph::of_edges(#first, #end, &#last, #at, run)?)
            }
            OnGraph::FirstVertex => quote!(#first.first_vertex()),
            OnGraph::VertexEnd => quote!(#first.vertex_end()),
            OnGraph::EdgeCount => quote!(#first.edge_count()),
            OnGraph::EdgesAt => quote!(#first.edges_at(#last, #at)?),
            OnGraph::Neighbours => quote!(#first.neighbours(#last, #at)?),
            OnGraph::Ends => quote!(#first.edge_ends(#last, #at)?),
        }
    }

    pub(super) fn choose(&self, place: usize) -> TokenStream {
        let choice = &self.spec.choices[place];
        let (variable, at, [low, high]) =
            (self.spec.var(choice.var), self.at(choice.span), choice.values.each_ref().map(|end| self.value(end)));
        let ends = |range: &Expr| {
            let (low, end) = (self.value(&range.args[0]), self.value(&range.args[1]));
            quote!([#low, i64::saturating_sub(#end, 1)])
        };
        let over = choice.over.as_ref().map_or(quote!(Indices), |(graph, has_edges)| {
            let graph = self.value(graph);
            if *has_edges { quote!(Edges(#graph)) } else { quote!(Vertices(#graph)) }
        });
        let (name, indices, coding) = (&variable.name, choice.indices.iter().map(ends), self.coding(variable.coding));
        let rules = (place == 0).then(|| quote!(let rules = rt::Rules::new(run)?;));
        quote! {
            #rules
            rules.choose(rt::Choice {
                name: #name, indices: Vec::from([#(#indices),*]), values: [#low, #high], coding: #coding, over: rt::Over::#over,
            }, #at)?;
        }
    }

    fn coding(&self, coding: Option<bitdp_runtime::Coding>) -> TokenStream {
        coding.map(variant).map_or(quote!(None), |coding| quote!(Some(rt::Coding::#coding)))
    }

    /// Whether a fold's terms can be handed over one by one.
    fn has_terms(&self, fold: &Expr) -> bool {
        matches!((&fold.op, &fold.ty), (Op::Fold(Fold::Sum), Type::Int) | (Op::Fold(Fold::Any | Fold::All), _))
            && !fold.clauses.iter().any(|clause| self.spec.reads_choices(&clause.expr))
    }

    /// The statements that give an integer to `so_far` as several terms, if it is a sum that reads choices.
    fn several_terms(&self, expr: &Expr) -> Option<TokenStream> {
        let (at, reads) = (self.at(expr.span), |own: &Expr| self.spec.reads_choices(own));
        if !matches!(expr.ty, Type::Int) || !reads(expr) {
            return None;
        }
        Some(match (&expr.op, &expr.args[..]) {
            (Op::Binary(Binary::Add), [a, b]) => [self.terms(a), self.terms(b)].into_iter().collect(),
            (Op::Binary(Binary::Sub), [a, b]) => self.difference(a, b),
            (Op::Binary(Binary::Mul), [a, b]) if !reads(a) || !reads(b) => {
                let (factor, sum) = if reads(a) { (b, a) } else { (a, b) };
                let (terms, factor) = (self.terms(sum), self.value(factor));
                quote!(so_far.scaled(#factor, &|so_far| { #terms Ok(()) })?;)
            }
            (Op::If, [condition, a, b]) if !reads(condition) => {
                let (condition, a, b) = (self.value(condition), self.terms(a), self.terms(b));
                quote!(if #condition { #a } else { #b })
            }
            (Op::Fold(_), [body]) if self.has_terms(expr) => self.each(&expr.clauses, self.terms(body)),
            (_, args) if args.iter().any(reads) => return None,
            (Op::Call(function), args) => {
                let (name, args) = (&self.names.terms[function], self.arguments(args));
                quote!(#name(#(#args,)* so_far)?;)
            }
            (Op::Subgraph(own, _), [vertex]) => {
                let (own, vertex) = (subgraph(*own), self.value(vertex));
                quote!(so_far.degree(#own, #vertex, #at)?;)
            }
            (Op::Subgraph(own, _), _) => {
                let own = subgraph(*own);
                quote!(so_far.components(#own)?;)
            }
            _ => return None,
        })
    }

    pub(super) fn terms(&self, expr: &Expr) -> TokenStream {
        self.several_terms(expr).unwrap_or_else(|| {
            let (at, value) = (self.at(expr.span), self.value(expr));
            quote!(so_far.plus(#at, &|| Ok(#value))?;)
        })
    }

    fn difference(&self, a: &Expr, b: &Expr) -> TokenStream {
        let (a, b) = (self.terms(a), self.terms(b));
        quote!(#a so_far.scaled(-1, &|so_far| { #b Ok(()) })?;)
    }

    /// The value of an expression that the runtime must see, if this is one.
    pub(super) fn of_choices(&self, expr: &Expr) -> Option<TokenStream> {
        let (at, reads) = (self.at(expr.span), |own: &Expr| self.spec.reads_choices(own));

        let total =
            |divisor: TokenStream, terms: TokenStream| quote!(rules.total(#at, #divisor, &|so_far| { #terms Ok(()) })?);
        Some(match (&expr.op, &expr.args[..]) {
            _ if !reads(expr) => return None,
            (Op::Chosen(choice), indices) => {
                let (choice, indices) = (number(*choice), indices.iter().map(|index| self.value(index)));
                quote!(rules.chosen(#choice, &[#(#indices),*], #at)?)
            }
            (Op::Subgraph(own, property), args) => {
                let (own, args) = (subgraph(*own), args.iter().map(|arg| self.place(arg)));
                match property {
                    Property::Degree => {
                        let total = total(quote!(0), quote!(so_far.degree(#own, element, #at)?;));
                        quote!({ let element: i64 = #(#args)*; #total })
                    }
                    Property::Components => total(quote!(0), quote!(so_far.components(#own)?;)),
                    Property::Acyclic => quote!(rules.acyclic(#own)?),
                    Property::Joined => quote!(rules.is_joined(#own, #(&#args)*, #at)?),
                }
            }
            (Op::Fold(Fold::Sum), _) if self.has_terms(expr) => total(quote!(0), self.terms(expr)),
            (Op::Fold(fold), [body]) if self.has_terms(expr) => {
                let (not, own, body) = ((*fold == Fold::All).then(|| quote!(!)), self.at(body.span), self.value(body));
                let terms =
                    self.each(&expr.clauses, quote!(if so_far.settles(#own, &|| Ok(#not #body))? { return Ok(()); }));
                quote!(#not rules.any_holds(#at, &|so_far| { #terms Ok(()) })?)
            }
            (Op::Binary(binary), [a, b]) if binary.compares() && matches!(a.ty, Type::Int) => {
                let (mut operator, mut sides) = (binary.symbol().to_string(), [a, b]);
                if !reads(a) {
                    (operator, sides) = (
                        operator
                            .chars()
                            .map(|mark| match mark {
                                '<' => '>',
                                '>' => '<',
                                other => other,
                            })
                            .collect(),
                        [b, a],
                    );
                }
                let (bound, terms) = match sides {
                    [a, b] if reads(b) => (quote!(0), self.difference(a, b)),
                    [a, b] => (self.value(b), self.several_terms(a)?),
                };
                quote!(rules.compare(#at, #operator, #bound, &|so_far| { #terms Ok(()) })?)
            }
            (Op::Binary(Binary::Rem), [a, b]) if !reads(b) => {
                let (total, divisor) = (total(quote!(element), self.several_terms(a)?), self.value(b));
                quote!({ let element: i64 = #divisor; rt::rem(#total, element, #at)? })
            }
            (Op::Binary(Binary::And), [a, Expr { op: Op::Int(1), .. }]) => {
                let total = total(quote!(2), self.several_terms(a)?);
                quote!(#total & 1)
            }
            _ => return None,
        })
    }

    /// Hands each binding of a rule to a method. `otherwise` is its value where a guard does not hold.
    fn each_binding(&self, rule: &Rule, method: TokenStream, otherwise: TokenStream) -> TokenStream {
        let (at, mut value) = (self.at(rule.expr.span), self.value(&rule.expr));
        value = quote!(Ok(#value));
        if !rule.guards.is_empty() {
            let guarded = self.each(&rule.guards, quote!(return #value;));
            value = quote!({ #guarded Ok(#otherwise) });
        }
        self.each(&rule.clauses, quote!(rules.#method(#at, &|| #value)?;))
    }

    /// The one `let` through which a condition reads choices, if there is just that.
    fn only_let(&self, rule: &Rule) -> Option<&str> {
        let mut reads = Vec::new();
        rule.exprs()
            .for_each(|expr| expr.visit(&mut |part| reads.extend(self.spec.is_choice_read(part).then_some(&part.op))));
        let &&Op::Call(function) = reads.first()? else { return None };
        (self.spec.choice_readers[&function] && reads.iter().all(|&op| op == reads[0]))
            .then(|| &*self.spec.functions[function].name)
    }

    pub(super) fn aggregate_choices(&self, own: &Rules) -> TokenStream {
        let conditions = own.conditions.iter().map(|rule| {
            let code = self.each_binding(rule, quote!(require), quote!(true));
            match self.only_let(rule).filter(|_| !self.is_export) {
                Some(name) => quote!(if rt::Query::part(&query) != Some(#name) { #code }),
                None => code,
            }
        });
        let weights = own.weights.iter().map(|rule| {
            let adds = matches!(own.goal, Goal::Min | Goal::Max) && rule.guards.is_empty();
            match adds.then(|| self.several_terms(&rule.expr)).flatten().map(|terms| (self.at(rule.expr.span), terms)) {
                Some((at, terms)) => {
                    self.each(&rule.clauses, quote!(rules.weigh_terms(#at, &|so_far| { #terms Ok(()) })?;))
                }
                None => self.each_binding(rule, quote!(weigh), self.value(&own.goal.unit(own.span))),
            }
        });
        let totals = self.spec.choice_readers.iter().filter(|reader| *reader.1).filter_map(|(&number, _)| {
            let (function, call) = (&self.spec.functions[number], &self.names.functions[number]);
            let (name, at) = (&function.name, self.at(function.body.span));
            match function.body.ty {
                Type::Int => self.names.terms.get(&number).map(|terms| quote!((#name, None, #at, &#terms))),
                Type::Bool => Some(quote!((#name, Some(rt::Coding::Bool), #at, &|so_far| so_far.plus(#at, &|| #call().map(i64::from))))),
                _ => None,
            }
        });
        let (answer, goal, at) = (self.var(own.answer), self.goal(&own.goal), self.at(own.span));
        let residue_weights = super::goal::has_residue_weights(&own.goal, own.weights.iter().map(|rule| &rule.expr));
        let query = (!self.is_export).then(|| {
            quote! {
                if let Some(query) = query {
                    return query.report_choices(&rules, (#goal, #at), &[#(#totals),*], #residue_weights).map(rt::Reply::Reported);
                }
            }
        });
        let (typed, solve) = (self.typed_answer(&own.goal, own.span), self.frontier(&own.goal));
        quote! {
            #(#conditions)*
            #(#weights)*
            #query
            let #answer = rules.frontier_answer(#goal, #solve)?.#typed;
        }
    }

    /// The runtime's function for a goal, so that an export has no other.
    fn frontier(&self, goal: &Goal) -> TokenStream {
        match goal {
            Goal::Count => quote!(rt::counted_rows),
            Goal::CountMod(_) => quote!(rt::residue_rows),
            Goal::Valued(bitdp_runtime::Valuation::Sum) => quote!(rt::summed_rows),
            _ => quote!(rt::best_rows),
        }
    }
}
