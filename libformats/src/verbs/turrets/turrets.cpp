#include "verbs/turrets/turrets.hpp"

#include "games/cnc/voxels/options.hpp"
#include "verbs/turrets/export.hpp"
#include "verbs/turrets/listing.hpp"

namespace formats {
namespace {

void refuse_unused_options(const Arguments& arguments) {
    for (const Parameter& parameter : turret_export_parameters()) {
        if (arguments.has(parameter.name) && !arguments.has("export")) {
            throw Error(fmt::format("--{} needs --export DIR", parameter.name));
        }
    }
    for (const auto& [option, kind] :
         {std::pair{"vpl", "png"}, {"facings", "png"}, {"zoom", "png"}, {"up", "obj"}}) {
        if (arguments.has(option) && arguments.text("to").value_or("png") != kind) {
            throw Error(fmt::format("--{} needs --to {}", option, kind));
        }
    }
}

} // namespace

std::vector<Parameter> turret_export_parameters() {
    std::vector<Parameter> parameters{
        {"export", "DIR", "Write each set, assembled, into this folder"},
        {"to",
         "EXT",
         "What to export (default png, with a gallery in index.html)",
         {"png", "glb", "obj", "json"}},
    };
    for (Parameter& parameter :
         cnc::voxels::parameters_named({"palette", "house-colour", "vpl", "facing", "facings", "turret-turn",
                                        "pitch", "frame", "zoom", "up"})) {
        parameters.push_back(std::move(parameter));
    }
    return parameters;
}

Status run_turrets(Invocation& call) {
    const bool is_export = call.arguments.has("export");
    refuse_unused_options(call.arguments);
    const std::vector<Input> inputs = gather_inputs(call, call.operands);
    const Job job = call.job_for(inputs.empty() ? call.operands.front() : inputs.front().path);
    const cnc::turrets::Survey survey = cnc::turrets::survey_turrets(job, inputs);
    if (is_export) {
        export_turrets(call, job, survey);
    }
    if (call.wants("json")) {
        write_turrets_json(call.project, survey, call.out);
    } else if (!is_export) {
        write_turrets_text(call.project, survey, call.out);
    }
    return Status::fine;
}

} // namespace formats
