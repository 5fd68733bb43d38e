//! The module's functions that show solutions. Each is there only if the aggregate gives it a meaning.

use super::Emitter;
use proc_macro2::TokenStream;
use quote::quote;

impl Emitter<'_> {
    pub(super) fn solutions(&self) -> TokenStream {
        let list = |doc: &str| {
            quote! {
                #[doc = #doc]
                pub fn list(input: &Input, options: &rt::Options) -> rt::Result<rt::solutions::Paths> {
                    rt::solutions::list(__evaluate, input, options)
                }
            }
        };
        let Some(goal) = self.spec.aggregate().map(|(goal, ..)| goal) else {
            let doc = " Every way to reach the output: the entries that it comes from, with their bindings.";
            return if self.chosen_outputs().is_empty() { quote!() } else { list(doc) };
        };
        if goal.is_game() {
            return quote! {
                #[doc = " The legal and the winning moves from a state, or with `None` from the start."]
                pub fn position(
                    input: &Input, state: Option<&rt::solutions::State>, options: &rt::Options
                ) -> rt::Result<rt::solutions::Position> {
                    rt::solutions::position(__evaluate, input, state, options)
                }
            };
        }
        let sample = (goal.counts() || goal.valuation() == Some(bitdp_runtime::Valuation::Sum)).then(|| {
            quote! {
                #[doc = " Endless independent draws of a path, each in proportion to its weight."]
                pub fn sample(input: &Input, seed: u64, options: &rt::Options) -> rt::Result<rt::solutions::Paths> {
                    rt::solutions::sample(__evaluate, input, seed, options)
                }
            }
        });
        let list =
            list(" Every accepted path, once, found as it is asked for. Under `min` and `max` the best come first.");
        quote! {
            #list

            #sample

            #[doc = " The aggregate's answer for every final value of the state part of this name."]
            pub fn by(input: &Input, part: &str, options: &rt::Options) -> rt::Result<Vec<rt::solutions::Tally>> {
                rt::solutions::by(__evaluate, input, part, options)
            }
        }
    }
}
