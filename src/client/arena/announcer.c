// Words: asides for the subject, and the announcer, who hums a syllable for each that is on the banner.
#include "client/arena/effects.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { BIG_DEMOLITION = 500, WORTH_A_WORD = 25, BEATS_A_SYLLABLE = 5, BEATS_BEFORE_SPEAKING = 16 };

static const Spray confetti = {SPRITE_STAR, 30, 16, .life_s = 1.4f, .radius_m = 0.35f, .weight = 0.2f, .drag = 2.2f};

static void tell(Stage *stage, Banner *banner, int team, Sound sound, const char *format, va_list arguments)
    FRAY_PRINTF(5, 0);

static void tell(Stage *stage, Banner *banner, int team, Sound sound, const char *format, va_list arguments) {
    if (stage->subject == NOBODY)
        return;
    *banner = (Banner){.team = team, stage->view->time_s, .pause = BEATS_BEFORE_SPEAKING};
    vsnprintf(banner->text, sizeof banner->text, format, arguments);
    if (sound != SOUND_NONE)
        audio_play(stage->audio, (Cue){.sound = (int)sound});
}

void stage_mention(Stage *stage, int team, Sound sound, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    tell(stage, &stage->aside, team, sound, format, arguments);
    va_end(arguments);
}

void announcer_call(Stage *stage, int team, Sound sound, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    tell(stage, &stage->banner, team, sound, format, arguments);
    va_end(arguments);
}

/// Each vowel has a note of a friendly scale, and the last rises.
void announcer_pulse(Stage *stage) {
    static const char vowels[] = "uoaeiyUOAEIY05";
    static const int semitones[] = {0, 2, 4, 7, 9, 7};
    Banner *banner = &stage->banner;
    if (--banner->pause > 0)
        return;
    const char *vowel = strpbrk(banner->text + banner->spoken, vowels);
    banner->pause = BEATS_A_SYLLABLE;
    if (!vowel)
        return;
    const char *rest = vowel + strspn(vowel, vowels);
    int note = strpbrk(rest, vowels) ? semitones[(strchr(vowels, *vowel) - vowels) % COUNT_OF(semitones)] : 12;
    banner->pause += 2 * (strcspn(rest, " ") < strcspn(rest, vowels));
    banner->spoken = (int)(rest - banner->text);
    audio_play(stage->audio, (Cue){SOUND_VOICE, .pitch = exp2f((float)note / 12)});
}

void announcer_note_change(Stage *stage, const FrayEditResult *result) {
    uint32_t blocks = result->fallen + result->removed;
    if (result->owner == NOBODY)
        return;
    const Identity *wrecker = &stage->listed[result->owner];
    if (blocks >= BIG_DEMOLITION)
        announcer_call(stage, wrecker->team, SOUND_NONE, "%s brought down %u blocks",
                       result->owner == stage->subject ? "You" : wrecker->name, blocks);
    else if (result->fallen >= WORTH_A_WORD && result->owner == stage->subject)
        stage_mention(stage, NOBODY, SOUND_NONE, "%u blocks undermined", result->fallen);
}

void announcer_on_flag(Stage *stage, const Event *event) {
    bool is_capture = event->kind == EVENT_FLAG_CAPTURED;
    stage_spray(stage, &confetti, v3_above(event->position, 2), V3_UP, team_colour(event->what), is_capture ? 1 : 0.3f);
    if (stage->subject == NOBODY)
        return;
    bool is_ours = event->what == stage->arena->players[stage->subject].team;
    bool helps_owner = event->kind == EVENT_FLAG_DROPPED || event->kind == EVENT_FLAG_RETURNED,
         is_good = is_ours == helps_owner;
    Sound sound = is_capture ? (is_good ? SOUND_FANFARE : SOUND_LAMENT) : is_good ? SOUND_GOOD_NEWS : SOUND_BAD_NEWS;
    const char *deed = is_capture                          ? "captured"
                       : event->kind == EVENT_FLAG_TAKEN   ? "took"
                       : event->kind == EVENT_FLAG_DROPPED ? "dropped"
                                                           : "returned";
    if (event->actor == NOBODY)
        announcer_call(stage, event->what, sound, "%s flag is back home", is_ours ? "Your" : "Their");
    else
        announcer_call(stage, stage->listed[event->actor].team, sound, "%s %s %s flag",
                       event->actor == stage->subject ? "You" : stage->listed[event->actor].name, deed,
                       is_ours ? "your" : "their");
}

void announcer_on_match_end(Stage *stage, const Event *event) {
    if (stage->subject != NOBODY)
        announcer_call(stage, NOBODY,
                       event->what == stage->arena->players[stage->subject].team ? SOUND_FANFARE : SOUND_LAMENT,
                       "Well played, everyone");
}
