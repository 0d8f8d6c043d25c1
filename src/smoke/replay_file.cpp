#include "smoke/replay_file.hpp"

#include "read/json/json_file.hpp"

namespace tilec {
namespace {

Replay read_presses(JsonFile& json, Json list) {
    Replay replay;
    std::int64_t frames = 0;
    json.items(list, [&](Json item) {
        Press press{.frames = 1};
        json.fields(item, [&](const Field& field) {
            if (field.name == "frames") press.frames = field.integer(0, longest_replay);
            else if (field.name != "keys") throw Field{"a press's field", field.name}.invalid("keys or frames");
            else if (const auto buttons = parse_buttons(field.text)) press.buttons = *buttons;
            else throw field.invalid("made of the letters L, R, U, D, J and X");
        });
        limits::require(frames += press.frames, longest_replay, "the number of frames in the replay");
        replay.push_back(press);
    });
    return replay;
}

void read_run(JsonFile& json, Json object, std::vector<SavedReplay>& replays) {
    SavedReplay saved;
    std::vector<int> start;
    bool has_replay = false;
    const std::size_t first_inside = replays.size();
    json.members(object, [&](std::string_view key, Json value) {
        if (key == "path") saved.map = JsonFile::field(key, value).text;
        else if (key == "start")
            json.items(value, [&](Json item) { start.push_back(JsonFile::field(key, item).any_int()); });
        else if (key == "files" || key == "smoke")
            json.counter().nest([&] { json.items(value, [&](Json item) { read_run(json, item, replays); }); });
        else if (key == "replay") {
            saved.replay = read_presses(json, value);
            has_replay = true;
        }
    });
    for (SavedReplay& inside : std::span{replays}.subspan(first_inside))
        if (inside.map.empty()) inside.map = saved.map;
    if (start.size() == 2) saved.start = {start[0], start[1]};
    if (has_replay) replays.push_back(std::move(saved));
}

}  // namespace

std::vector<SavedReplay> read_replays(const Source& source) {
    source.require_text();
    JsonFile json{source};
    try {
        return json.read([&](Json root) {
            std::vector<SavedReplay> replays;
            if (JsonFile::is(root, JsonType::array)) replays.push_back({.replay = read_presses(json, root)});
            else read_run(json, root, replays);
            if (replays.empty()) throw Failure{Code::replay_failed, "the file holds no replay", ""};
            return replays;
        });
    } catch (Failure& failure) {
        failure.finding.remedy = R"(A replay is a JSON report, or a list such as [{"keys": "RJ", "frames": 12}].)";
        throw;
    }
}

}  // namespace tilec
