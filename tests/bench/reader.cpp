// formats-bench zengin|ini|inih FILE...: reads the files once, and prints the seconds that took.
#include "base/io/files.hpp"
#include "codecs/ini/document.hpp"
#include "codecs/zengin/read/archive.hpp"

#include <fmt/format.h>
#include <ini.h>

#include <chrono>
#include <cstdio>
#include <memory>
#include <span>
#include <stdexcept>
#include <vector>

namespace {

int keep_nothing(void* /*user*/, const char* /*section*/, const char* /*key*/, const char* /*value*/) {
    return 1;
}

std::shared_ptr<const void> read_with(std::string_view reader, const char* path) {
    if (reader == "zengin") {
        return std::make_shared<formats::zengin::ParsedArchive>(formats::read_file(path));
    }
    if (reader == "ini") {
        return std::make_shared<formats::ini::Document>(formats::read_file(path));
    }
    if (reader != "inih" || ini_parse(path, keep_nothing, nullptr) < 0) {
        throw std::runtime_error(fmt::format("cannot read {} with '{}'", path, reader));
    }
    return nullptr;
}

} // namespace

int main(int argc, char** argv) try {
    if (argc < 3) {
        throw std::runtime_error("usage: formats-bench zengin|ini|inih FILE...");
    }
    std::vector<std::shared_ptr<const void>> documents; // Freed once the clock has stopped.
    const auto start = std::chrono::steady_clock::now();
    for (const char* path : std::span(argv + 2, argv + argc)) {
        documents.push_back(read_with(argv[1], path));
    }
    fmt::print("{:.6f}\n", std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
    return 0;
} catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    std::fputs("\n", stderr);
    return 2;
}
