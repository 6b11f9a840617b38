#include "base/io/bytes.hpp"
#include "base/text/numbers.hpp"
#include "base/text/text.hpp"
#include "codecs/magica/vox.hpp"

#include <map>
#include <optional>
#include <set>

namespace formats::magica {
namespace {

constexpr int max_model_size = 256;
/// Groups can hold each other many times over, so a small graph can describe an endless scene.
constexpr std::size_t max_visits = 100'000;

using Dictionary = std::map<std::string_view, std::string_view>;

/// A transform, a group or a shape.
struct GraphNode {
    std::size_t offset = 0;
    Instance own; ///< Its name and transform.
    std::vector<std::int32_t> children;
    std::optional<std::uint32_t> model;
    std::int32_t layer = -1;
    bool is_hidden = false;
};

/// What a file without an RGBA chunk uses: a colour cube, then ramps of red, green, blue and grey.
Palette default_palette() {
    Palette palette{};
    std::size_t index = 1;
    const auto step = [](int number) { return static_cast<std::uint8_t>(0xff - 0x33 * (number % 6)); };
    for (int i = 0; i < 215; ++i) {
        palette[index++] = {step(i / 36), step(i / 6), step(i)};
    }
    for (const Rgb channels : {Rgb{1, 0, 0}, Rgb{0, 1, 0}, Rgb{0, 0, 1}, Rgb{1, 1, 1}}) {
        for (const int level : {0xee, 0xdd, 0xbb, 0xaa, 0x88, 0x77, 0x55, 0x44, 0x22, 0x11}) {
            palette[index++] = scaled(channels, static_cast<float>(level));
        }
    }
    return palette;
}

class VoxReader {
public:
    explicit VoxReader(const Source& source) : in_(source) { vox_.palette = default_palette(); }

    Vox read() {
        if (const auto signature = in_.take(4, "signature"); signature != vox_signature) {
            in_.fail(0, fmt::format("expected 'VOX ', found {}", in_quotes(signature)));
        }
        in_.take(4, "version");
        // Only MAIN has children, so the chunks can be read as a flat list.
        while (in_.remaining() > 0) {
            const std::size_t start = in_.offset();
            const std::string_view id = in_.take(4, "chunk name");
            const auto size = in_.read<std::uint32_t>("chunk size");
            in_.count("size of the chunk's children", 1);
            const std::uint64_t end = in_.offset() + std::uint64_t{size};
            read_chunk(id);
            if (in_.offset() > end) {
                in_.fail(start, fmt::format("chunk {} holds more than the {} bytes that it states",
                                            in_quotes(id), size));
            }
            in_.seek(end, "end of the chunk");
        }
        place_models();
        return std::move(vox_);
    }

private:
    void read_chunk(std::string_view id) {
        if (id == "SIZE") {
            read_size();
        } else if (id == "XYZI") {
            read_voxels();
        } else if (id == "PACK") {
            has_pack_ = true;
        } else if (id == "RGBA") {
            for (std::size_t index = 1; index < vox_.palette.size(); ++index) {
                vox_.palette[index] = load<Rgb>(in_.take(4, "palette entry"));
            }
        } else if (id == "NOTE") {
            for (auto count = in_.count("note count", 4); count > 0; --count) {
                vox_.notes.emplace_back(read_string());
            }
        } else if (id == "LAYR") {
            const auto layer = in_.read<std::int32_t>("layer number");
            if (read_dictionary()["_hidden"] == "1") {
                hidden_layers_.insert(layer);
            }
        } else if (id == "nTRN" || id == "nGRP" || id == "nSHP") {
            read_node(id);
        }
    }

    void read_size() {
        Model& model = vox_.models.emplace_back();
        for (int axis = 0; axis < 3; ++axis) {
            model.size[axis] = in_.read<std::int32_t>("model size");
            if (model.size[axis] < 0 || model.size[axis] > max_model_size) {
                in_.fail(in_.offset() - 4, fmt::format("expected a model size of at most {}, found {}",
                                                       max_model_size, model.size[axis]));
            }
        }
    }

    void read_voxels() {
        if (vox_.models.empty()) {
            in_.fail(in_.offset(), "expected a SIZE chunk before the voxels");
        }
        Model& model = vox_.models.back();
        for (auto count = in_.count("voxel count", sizeof(Voxel)); count > 0; --count) {
            const auto voxel = in_.read<Voxel>("voxel");
            const auto& [x, y, z] = voxel.cell;
            if (x >= model.size.x || y >= model.size.y || z >= model.size.z) {
                in_.fail(in_.offset() - sizeof(Voxel),
                         fmt::format("the voxel at {},{},{} lies outside its model of {} x {} x {}", x, y, z,
                                     model.size.x, model.size.y, model.size.z));
            }
            model.voxels.push_back(voxel);
        }
    }

    std::string_view read_string() { return in_.take(in_.count("text length", 1), "text"); }

    Dictionary read_dictionary() {
        Dictionary dictionary;
        for (auto count = in_.count("attribute count", 8); count > 0; --count) {
            const std::string_view key = read_string();
            dictionary[key] = read_string();
        }
        return dictionary;
    }

    /// Whether there is a first one to read.
    bool read_keyframe_count(std::string_view what, std::size_t least_size) {
        const auto count = in_.count(what, least_size);
        vox_.has_keyframes = vox_.has_keyframes || count > 1;
        return count > 0;
    }

    void read_node(std::string_view id) {
        GraphNode node{.offset = in_.offset()};
        const auto number = in_.read<std::int32_t>("node number");
        Dictionary attributes = read_dictionary();
        node.own.name = attributes["_name"];
        node.is_hidden = attributes["_hidden"] == "1";
        if (id == "nTRN") {
            node.children.push_back(in_.read<std::int32_t>("child node"));
            in_.take(4, "reserved number");
            node.layer = in_.read<std::int32_t>("layer number");
            if (read_keyframe_count("frame count", 4)) {
                Dictionary frame = read_dictionary();
                node.own.translation = parse_translation(frame["_t"], node.offset);
                node.own.rotation = parse_rotation(frame["_r"], node.offset);
            }
        } else if (id == "nGRP") {
            for (auto count = in_.count("child count", 4); count > 0; --count) {
                node.children.push_back(in_.read<std::int32_t>("child node"));
            }
        } else if (read_keyframe_count("model count", 8)) {
            node.model = in_.read<std::uint32_t>("model number");
        }
        graph_[number] = std::move(node);
    }

    [[nodiscard]] glm::vec3 parse_translation(std::string_view text, std::size_t offset) const {
        constexpr std::int64_t farthest = 30'000; // 256 of these still add up exactly in a float
        glm::vec3 translation(0);
        const auto words = split_words(text);
        for (std::size_t axis = 0; axis < words.size(); ++axis) {
            const auto number = parse_integer(words[axis]);
            if (words.size() != 3 || !number || *number < -farthest || *number > farthest) {
                in_.fail(offset,
                         fmt::format("expected a translation of three whole numbers up to {}, found {}",
                                     farthest, in_quotes(text)));
            }
            translation[static_cast<int>(axis)] = static_cast<float>(*number);
        }
        return translation;
    }

    /// Two bits each give the column of the 1 in the first two rows, and three more the signs.
    [[nodiscard]] glm::mat3 parse_rotation(std::string_view text, std::size_t offset) const {
        if (text.empty()) {
            return glm::mat3(1);
        }
        const auto bits = static_cast<int>(parse_integer(text).value_or(0) & 0x7f);
        const std::array columns{bits & 3, bits >> 2 & 3, 3 - (bits & 3) - (bits >> 2 & 3)};
        if (columns[0] == 3 || columns[1] == 3 || columns[0] == columns[1]) {
            in_.fail(offset, fmt::format("expected a packed rotation, found {}", in_quotes(text)));
        }
        glm::mat3 rotation(0);
        for (int row = 0; row < 3; ++row) {
            rotation[columns[row]][row] = (bits >> (4 + row) & 1) != 0 ? -1 : 1;
        }
        return rotation;
    }

    void place_models() {
        if (!graph_.empty()) {
            visit(0, {}, 0);
            return;
        }
        vox_.is_flipbook = has_pack_ && vox_.models.size() > 1;
        for (std::size_t model = 0; model < vox_.models.size(); ++model) {
            vox_.instances.push_back({.model = model, .translation = {0, 0, vox_.models[model].size.z / 2}});
        }
    }

    void visit(std::int32_t number, Instance placed, std::size_t depth) {
        const auto found = graph_.find(number);
        if (found == graph_.end()) {
            in_.fail(0, fmt::format("the scene refers to node {}, which the file lacks", number));
        }
        const GraphNode& node = found->second;
        if (depth > max_nesting || ++visits_ > max_visits) {
            in_.fail(node.offset, fmt::format("the scene holds itself, or has over {} nodes", max_visits));
        }
        if (node.is_hidden || hidden_layers_.contains(node.layer)) {
            return;
        }
        placed.translation += placed.rotation * node.own.translation;
        placed.rotation *= node.own.rotation;
        if (!node.own.name.empty()) {
            placed.name = node.own.name.substr(0, 255);
        }
        if (node.model) {
            if (*node.model >= vox_.models.size()) {
                in_.fail(node.offset, fmt::format("the shape asks for model {}, but the file has {}",
                                                  *node.model, counted(vox_.models.size(), "model")));
            }
            placed.model = *node.model;
            vox_.instances.push_back(placed);
        }
        for (const std::int32_t child : node.children) {
            visit(child, placed, depth + 1);
        }
    }

    ByteReader in_;
    Vox vox_;
    std::map<std::int32_t, GraphNode> graph_;
    std::set<std::int32_t> hidden_layers_;
    std::size_t visits_ = 0;
    bool has_pack_ = false;
};

} // namespace

Vox read_vox(const Source& source) {
    return VoxReader(source).read();
}

} // namespace formats::magica
