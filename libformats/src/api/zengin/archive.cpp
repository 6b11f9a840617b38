#include "api/zengin/open_archive.hpp"
#include "base/text/text.hpp"
#include "workspace/transaction.hpp"

#include <algorithm>

namespace formats::zengin {
namespace {

/// In the order of Archive::Encoding.
constexpr std::array public_encodings{Encoding::ascii, Encoding::binary, Encoding::bin_safe};

std::vector<std::size_t> vobs_of_class(OpenArchive& archive, std::string_view class_name) {
    std::vector<std::size_t> vobs = archive.descendants(no_record);
    std::erase_if(vobs, [&](std::size_t vob) { return !archive.is_a(vob, class_name); });
    return vobs;
}

template <class T> std::optional<T> first_named(const std::vector<T>& objects, std::string_view name) {
    const auto found =
        std::ranges::find_if(objects, [&](const T& object) { return equal_any_case(object.name(), name); });
    return found == objects.end() ? std::nullopt : std::optional(*found);
}

} // namespace

template <class T> std::vector<T> Archive::handles(const std::vector<std::size_t>& numbers) const {
    std::vector<T> all;
    all.reserve(numbers.size());
    for (const std::size_t number : numbers) {
        all.emplace_back(ArchiveObject(archive_, number));
    }
    return all;
}

Archive Archive::open(const std::string& path, const Options& options) {
    return Archive(std::make_shared<OpenArchive>(path, std::nullopt, options));
}

Archive Archive::parse(std::string bytes, const std::string& name, const Options& options) {
    return Archive(std::make_shared<OpenArchive>(name, std::move(bytes), options));
}

Archive::Encoding Archive::encoding() const {
    return static_cast<Encoding>(std::ranges::find(public_encodings, archive_->encoding()) -
                                 public_encodings.begin());
}

std::vector<Vob> Archive::vobs() const {
    return handles<Vob>(archive_->descendants(no_record));
}
std::vector<Vob> Archive::roots() const {
    return handles<Vob>(archive_->children(no_record));
}
std::optional<Vob> Archive::vob(std::string_view name) const {
    return first_named(vobs(), name);
}
std::vector<Trigger> Archive::triggers() const {
    return handles<Trigger>(vobs_of_class(*archive_, "zCTrigger"));
}
std::vector<Mover> Archive::movers() const {
    return handles<Mover>(vobs_of_class(*archive_, "zCMover"));
}
std::vector<Waypoint> Archive::waypoints() const {
    return handles<Waypoint>(archive_->with_role(OpenArchive::Role::waypoint));
}
std::optional<Waypoint> Archive::waypoint(std::string_view name) const {
    return first_named(waypoints(), name);
}

std::vector<Way> Archive::ways() const {
    std::vector<Way> all;
    for (const auto& [from, to] : archive_->ways()) {
        all.push_back({Waypoint(ArchiveObject(archive_, from)), Waypoint(ArchiveObject(archive_, to))});
    }
    return all;
}

std::vector<ArchiveObject> Archive::other_objects() const {
    return handles<ArchiveObject>(archive_->with_role(OpenArchive::Role::other));
}

Vob Archive::add_vob(std::string_view class_name, std::string_view name, const Vector3& position,
                     const std::optional<Vob>& parent) {
    if (parent) {
        archive_->require_own(*parent->archive_, parent->number_);
    }
    const std::size_t added =
        archive_->add_vob(class_name, name, to_vec3(position), parent ? parent->number_ : no_record);
    return Vob(ArchiveObject(archive_, added));
}

Waypoint Archive::add_waypoint(std::string_view name, const Vector3& position) {
    return Waypoint(ArchiveObject(archive_, archive_->add_waypoint(name, to_vec3(position))));
}

void Archive::add_way(const Waypoint& from, const Waypoint& to) {
    archive_->require_own(*from.archive_, from.number_);
    archive_->require_own(*to.archive_, to.number_);
    archive_->add_way(from.number_, to.number_);
}

void Archive::remove_way(const Waypoint& from, const Waypoint& to) {
    archive_->require_own(*from.archive_, from.number_);
    archive_->require_own(*to.archive_, to.number_);
    archive_->remove_way(from.number_, to.number_);
}

std::string Archive::bytes(std::optional<Encoding> encoding) const {
    if (encoding > Encoding::bin_safe) {
        throw Error("expected ascii, binary or bin_safe, found an encoding with another number");
    }
    return archive_->bytes(encoding ? public_encodings.at(static_cast<std::size_t>(*encoding))
                                    : archive_->encoding());
}

void Archive::save(const std::string& path, std::optional<Encoding> encoding) const {
    Transaction files;
    files.write(path, bytes(encoding));
    files.commit();
}

std::vector<std::string> Archive::take_warnings() {
    return archive_->take_warnings();
}

} // namespace formats::zengin
