//! DIMACS CNF: a header, and then clauses that each end with 0, on any lines.

use crate::data::{Data, Value};
use crate::graph::{check_count, count};
use crate::{Result, problem, quoted};

pub(crate) struct Formula {
    pub variables: usize,
    /// Lists of literals.
    pub clauses: Data,
}

pub(super) fn parse(text: &str) -> Result<Formula> {
    // SATLIB's files end with `%` and a stray 0.
    let mut lines =
        super::lines(text).filter(|(_, words)| !words[0].starts_with('c')).take_while(|(_, words)| words[0] != "%");
    let (header, words) = lines.next().unwrap_or_default();
    let ["p", "cnf", variables, declared] = words[..] else {
        return problem(header, "expected a header such as `p cnf 5 7`");
    };
    let (variables, mut clauses, mut literals) = (count(variables, header)?, Vec::new(), Vec::new());
    for (line, word) in lines.flat_map(|(line, words)| words.into_iter().map(move |word| (line, word))) {
        match word.parse::<i64>() {
            Ok(0) => clauses.push(Data { line, value: Value::List(std::mem::take(&mut literals)) }),
            Ok(literal) if literal.unsigned_abs() <= variables as u64 => literals.push(Data::text(line, literal)),
            _ => return problem(line, format!("{} is no literal: the variables are 1 to {variables}", quoted(word))),
        }
    }
    // The format lets the last clause go without its 0.
    clauses.extend((!literals.is_empty()).then(|| Data::list(literals)));
    check_count("clauses", (count(declared, header)?, header), clauses.len())?;
    Ok(Formula { variables, clauses: Data::list(clauses) })
}
