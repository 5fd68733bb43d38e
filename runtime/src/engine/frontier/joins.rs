//! Plans the join of two tables.

use super::groups::Entity;
use super::ops::{Amount, Op, Operand};
use super::plan::{Draft, Planner};

impl Planner<'_> {
    /// The table in hand is on the left.
    pub(super) fn join(&mut self, mut other: Draft) {
        std::mem::swap(&mut self.draft, &mut other);
        let right = self.finish();
        std::mem::swap(&mut self.draft, &mut other);
        self.finish();
        self.draft.stage.right = Some(right);
        #[cfg(not(bitdp_without = "refinements"))]
        self.draft.passed.iter_mut().zip(&other.passed).for_each(|(own, more)| *own += more);
        let vertices: Vec<usize> = other
            .present
            .iter()
            .map(|own| own.0)
            .filter(|&own| matches!(self.groups.entities[own], Entity::Vertex(..)))
            .collect();
        // A vertex that has left one side is alone on the other.
        #[cfg(not(bitdp_without = "guards"))]
        for &entity in &vertices {
            for is_right in [false, true].into_iter().filter(|_| self.draft.find(entity).is_some()).collect::<Vec<_>>()
            {
                let when = self.fullness(entity, if is_right { &self.draft } else { &other }, !is_right);
                when.into_iter().for_each(|when| self.push(Op::Forget(Operand { entity, is_right }, when)));
            }
        }
        for &(entity, inside) in &other.present {
            let is_shared = self.draft.find(entity).is_some();
            self.draft.present.extend((!is_shared).then_some((entity, inside)));
            match self.groups.entities[entity] {
                Entity::Vertex(..) => {}
                Entity::Counter(number) if is_shared => {
                    let bounds = self.count(number, Amount::Right, inside);
                    self.draft
                        .stage
                        .shared
                        .extend(self.groups.factors.counters[number].ceiling().map(|_| (entity, Some(bounds))));
                }
                _ => {
                    self.draft.stage.shared.splice(..0, is_shared.then_some((entity, None)));
                    self.push(Op::Take { entity, is_shared });
                }
            }
        }
        for &vertex in &vertices {
            self.push(Op::Open {
                vertex,
                counts: false,
                when: vec![(Operand { entity: vertex, is_right: true }, [1, u64::MAX >> 1])],
            });
        }
        for &vertex in &vertices {
            if let Entity::Vertex(partition, _) = self.groups.entities[vertex] {
                self.with_event(Op::Merge(vertex), self.groups.factors.partitions[partition].cycles);
            }
        }
        #[cfg(not(bitdp_without = "guards"))]
        vertices.iter().for_each(|&vertex| self.retire(vertex));
    }
}
