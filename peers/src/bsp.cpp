#include "bsp.h"

#include "support.h"

#include <cstring>
#include <fstream>
#include <iterator>
#include <optional>
#include <sstream>

namespace {

enum Lump {
    ENTITIES = 0,
    SHADERS = 1,
    PLANES = 2,
    MODELS = 7,
    BRUSHES = 8,
    SIDES = 9,
    VERTICES = 10,
    FACES = 13
};

struct Header {
    char magic[4];
    int32_t version;
    struct {
        uint32_t offset, bytes;
    } lumps[17];
};

template <class Record>
std::vector<Record> read_lump(const std::string &file, const Header &header, Lump lump) {
    uint64_t offset = header.lumps[lump].offset;
    uint64_t bytes = header.lumps[lump].bytes;
    require(offset + bytes <= file.size(), "a lump runs past the end of the file");
    std::vector<Record> records(bytes / sizeof(Record));
    if (!records.empty())
        std::memcpy(records.data(), file.data() + offset, records.size() * sizeof(Record));
    return records;
}

std::vector<Entity> parse_entities(const std::vector<char> &text) {
    std::vector<Entity> entities;
    std::optional<std::string> key;
    std::istringstream input(std::string(text.begin(), text.end()));
    for (char letter = 0; input.get(letter);) {
        if (letter == '{') {
            entities.emplace_back();
            key.reset();
        } else if (letter == '"' && !entities.empty()) {
            std::string word;
            std::getline(input, word, '"');
            if (key) {
                entities.back().fields[*key] = word;
                key.reset();
            } else {
                key = word;
            }
        }
    }
    return entities;
}

} // namespace

std::string Entity::get(const std::string &key) const {
    auto field = fields.find(key);
    return field == fields.end() ? "" : field->second;
}

Vector Entity::origin() const {
    Vector point{};
    std::istringstream(get("origin")) >> point.x >> point.y >> point.z;
    return point;
}

Bsp read_bsp(const char *path) {
    std::ifstream input(path, std::ios::binary);
    require(input.good(), "cannot open the file");
    std::string file{std::istreambuf_iterator<char>(input), {}};
    Header header{};
    std::memcpy(&header, file.data(), std::min(file.size(), sizeof header));
    require(file.size() >= sizeof header && std::memcmp(header.magic, "IBSP", 4) == 0 && header.version == 46,
            "not a Quake III level");
    return {
        parse_entities(read_lump<char>(file, header, ENTITIES)),
        read_lump<Shader>(file, header, SHADERS),
        read_lump<Plane>(file, header, PLANES),
        read_lump<Model>(file, header, MODELS),
        read_lump<Brush>(file, header, BRUSHES),
        read_lump<Side>(file, header, SIDES),
        read_lump<Vertex>(file, header, VERTICES),
        read_lump<Face>(file, header, FACES),
    };
}
