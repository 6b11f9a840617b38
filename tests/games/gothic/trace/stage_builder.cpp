#include "games/gothic/trace/stage_builder.hpp"

#include "base/io/bytes.hpp"
#include "base/text/text.hpp"

#include <set>

namespace testing {

using namespace formats;

StageBuilder& StageBuilder::vob(std::string_view chain, std::string_view name, std::string_view fields) {
    ++count_;
    vobs_ += fmt::format("[% {} 0 {}]\npack=int:0\nvobName=string:{}\ntrafoOSToWSPos=vec3:10 20 30\n", chain,
                         count_, name);
    std::set<std::string_view> keys;
    for (const std::string_view field : split_words(fields)) {
        if (keys.insert(field.substr(0, field.find('='))).second) {
            vobs_ += fmt::format("{}\n", field);
        }
    }
    vobs_ += fmt::format("[]\nchilds{}=int:0\n", count_);
    return *this;
}

StageBuilder& StageBuilder::trigger(std::string_view name, std::string_view fields, std::string_view chain) {
    return vob(chain, name,
               fmt::format("{} flags=raw:07 filterFlags=raw:3f numCanBeActivated=int:-1", fields));
}

StageBuilder& StageBuilder::mover(std::string_view name, std::string_view fields,
                                  const Keyframes& keyframes) {
    Sink bytes;
    for (const auto& keyframe : keyframes) {
        for (const float number : keyframe) {
            store<float>(bytes, number);
        }
    }
    const std::string path =
        fmt::format("moveSpeed=float:0.1 speedType=enum:0 keyframes=raw:{}", to_hex(bytes.take()));
    return trigger(name,
                   fmt::format("{} moverBehavior=enum:0 numKeyframes=int:{} {}", fields, keyframes.size(),
                               keyframes.empty() ? "" : path),
                   "zCMover:zCTrigger:zCVob");
}

StageBuilder& StageBuilder::lever(std::string_view name, std::string_view fields) {
    return vob("oCMobSwitch:oCMobInter:oCMOB:zCVob", name, fields);
}

StageBuilder& StageBuilder::saved() {
    is_save_ = true;
    return *this;
}

std::string StageBuilder::write() const {
    return folder_.write("world.zen",
                         fmt::format("ZenGin Archive\nver 1\nzCArchiverGeneric\nASCII\nsaveGame {:d}\nEND\n"
                                     "objects {}\nEND\n\n[% oCWorld:zCWorld 64513 0]\n[VobTree % 0 0]\n"
                                     "childs0=int:{}\n{}[]\n[EndMarker % 0 0]\n[]\n[]\n",
                                     is_save_, count_ + 1, count_, vobs_));
}

std::vector<std::string> StageBuilder::arguments(std::string_view options) const {
    std::vector<std::string> words{write()};
    for (const std::string_view word : split_words(options)) {
        words.push_back(word == "scenario.json" ? folder_.path(word) : std::string(word));
    }
    return words;
}

Traced StageBuilder::trace(std::string_view options) const {
    return Traced(arguments(options));
}

std::string StageBuilder::error(std::string_view options) const {
    return trace_error(arguments(options));
}

std::string StageBuilder::scenario(std::string_view json) const {
    folder_.write("scenario.json", json);
    return "--scenario scenario.json";
}

} // namespace testing
