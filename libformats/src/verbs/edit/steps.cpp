#include <formats/edit.hpp>

#include "base/geometry.hpp"
#include "verbs/select/selection.hpp"

namespace formats {

void check_step(const Step& step) {
    check_selection(step.selection);
    if (step.move && !is_finite_point(*step.move)) {
        throw Error("--move: expected finite numbers, found infinity or NaN");
    }
    const bool changes = step.copy || step.rename || step.move || !step.field_operations.empty();
    if (changes == step.deletes) {
        throw Error(changes ? "--delete cannot go with another change of the same records"
                            : "expected a change such as --set KEY=VALUE, found none");
    }
    if (step.deletes && step.selection.is_everything()) {
        throw Error("--delete needs a selection: --id, --kind, --where or --near");
    }
}

} // namespace formats
