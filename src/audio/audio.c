#include "audio/audio.h"

#include <AL/al.h>
#include <AL/alc.h>

#ifndef __EMSCRIPTEN__
#define AL_ALEXT_PROTOTYPES
#include <AL/alext.h>
#endif

enum { CHANNELS = 48 };

#define FAINTEST 0.025f

typedef struct Channel {
    ALuint source;
    int tag;
    float loudness; ///< Where the listener was when it began.
} Channel;

struct Audio {
    ALCdevice *device;
    ALCcontext *context;
    const Recipe *recipes;
    int count, prepared;
    ALuint music, music_buffer;
    Channel channels[CHANNELS];
    Vec3 ear;
    ALuint buffers[];
};

#ifdef __EMSCRIPTEN__
static void open_in_memory(Audio *audio) {
    (void)audio;
}
#else
static void open_in_memory(Audio *audio) {
    static const ALCint format[] = {
        ALC_FORMAT_CHANNELS_SOFT, ALC_STEREO_SOFT, ALC_FORMAT_TYPE_SOFT, ALC_SHORT_SOFT, ALC_FREQUENCY, SAMPLE_HZ, 0};
    if ((audio->device = alcLoopbackOpenDeviceSOFT(NULL)))
        audio->context = alcCreateContext(audio->device, format);
}

void audio_render(Audio *audio, int16_t *pairs, int count) {
    if (audio)
        alcRenderSamplesSOFT(audio->device, pairs, count);
}
#endif

Audio *audio_open(AudioOutput output, const Recipe *recipes, int count, FrayError *error) {
    Audio *audio = fray_allocate(1, sizeof(Audio) + (size_t)count * sizeof(ALuint), error);
    if (!audio)
        return NULL;
    audio->recipes = recipes;
    audio->count = count;
    if (output == AUDIO_MEMORY)
        open_in_memory(audio);
    else if ((audio->device = alcOpenDevice(NULL)))
        audio->context = alcCreateContext(audio->device, NULL);
    if (!audio->context || !alcMakeContextCurrent(audio->context)) {
        fray_fail(error, "no sound device could be opened");
        audio_close(audio);
        return NULL;
    }
    for (int i = 0; i < CHANNELS; i++)
        alGenSources(1, &audio->channels[i].source);
    alGenSources(1, &audio->music);
    alSourcei(audio->music, AL_SOURCE_RELATIVE, AL_TRUE);
    return audio;
}

void audio_close(Audio *audio) {
    if (!audio)
        return;
    if (audio->context) {
        for (int i = 0; i < CHANNELS; i++)
            alDeleteSources(1, &audio->channels[i].source);
        alDeleteSources(1, &audio->music);
        alDeleteBuffers(1, &audio->music_buffer);
        alDeleteBuffers(audio->count, audio->buffers);
        alcMakeContextCurrent(NULL);
        alcDestroyContext(audio->context);
    }
    if (audio->device)
        alcCloseDevice(audio->device);
    free(audio);
}

/// 0, which is silent, if there is no memory for it.
static ALuint buffer_of(Audio *audio, int sound) {
    Samples samples = {0};
    if (!audio->buffers[sound] && synth_render(&audio->recipes[sound], &samples)) {
        alGenBuffers(1, &audio->buffers[sound]);
        alBufferData(audio->buffers[sound], AL_FORMAT_MONO16, samples.items, (ALsizei)(samples.count * sizeof(int16_t)),
                     SAMPLE_HZ);
    }
    fray_list_free(&samples);
    return audio->buffers[sound];
}

bool audio_prepare(Audio *audio) {
    if (!audio || audio->prepared == audio->count)
        return true;
    buffer_of(audio, audio->prepared++);
    return false;
}

void audio_set_volume(Audio *audio, float volume) {
    if (audio)
        alListenerf(AL_GAIN, volume * volume); // Nearer to how loudness is heard.
}

void audio_listen(Audio *audio, Vec3 position, float yaw, float pitch) {
    if (!audio)
        return;
    Vec3 ahead = v3_from_angles(yaw, pitch), up = v3_from_angles(yaw, pitch + PI / 2);
    audio->ear = position;
    alListener3f(AL_POSITION, position.x, position.y, position.z);
    alListenerfv(AL_ORIENTATION, (ALfloat[]){ahead.x, ahead.y, ahead.z, up.x, up.y, up.z});
}

static Channel *find_channel(Audio *audio, float loudness) {
    Channel *faintest = audio->channels;
    for (Channel *channel = audio->channels; channel < audio->channels + CHANNELS; channel++) {
        ALint state;
        alGetSourcei(channel->source, AL_SOURCE_STATE, &state);
        if (state != AL_PLAYING)
            return channel;
        faintest = channel->loudness < faintest->loudness ? channel : faintest;
    }
    return faintest->loudness < loudness ? faintest : NULL;
}

void audio_play(Audio *audio, Cue cue) {
    if (!audio)
        return;
    float loud_m = audio->recipes[cue.sound].loud_m, gain = cue.gain > 0 ? cue.gain : 1;
    float loudness = cue.position ? gain * loud_m / max_float(v3_distance(*cue.position, audio->ear), loud_m) : 1;
    Channel *channel = loudness >= FAINTEST ? find_channel(audio, loudness) : NULL;
    if (!channel)
        return;
    channel->tag = cue.tag;
    channel->loudness = loudness;
    ALuint source = channel->source;
    Vec3 at = cue.position ? *cue.position : v3(0, 0, 0);
    alSourceStop(source);
    alSourcei(source, AL_BUFFER, (ALint)buffer_of(audio, cue.sound));
    alSourcei(source, AL_SOURCE_RELATIVE, !cue.position);
    alSource3f(source, AL_POSITION, at.x, at.y, at.z);
    alSourcef(source, AL_REFERENCE_DISTANCE, loud_m);
    alSourcef(source, AL_GAIN, gain);
    alSourcef(source, AL_PITCH, cue.pitch > 0 ? cue.pitch : 1);
    alSourcePlay(source);
}

void audio_stop(Audio *audio, int tag) {
    for (int i = 0; audio && i < CHANNELS; i++)
        if (tag == 0 || audio->channels[i].tag == tag)
            alSourceStop(audio->channels[i].source);
}

void audio_play_music(Audio *audio, const Track *track) {
    if (!audio)
        return;
    alSourceStop(audio->music);
    alSourcei(audio->music, AL_BUFFER, 0);
    if (!audio->music_buffer)
        alGenBuffers(1, &audio->music_buffer);
    alBufferData(audio->music_buffer, AL_FORMAT_STEREO16, track->pairs, track->frames * 2 * (ALsizei)sizeof(int16_t),
                 track->hz);
    alSourcei(audio->music, AL_BUFFER, (ALint)audio->music_buffer);
    alSourcePlay(audio->music);
}

static ALint music_state(const Audio *audio) {
    ALint state = AL_STOPPED;
    if (audio)
        alGetSourcei(audio->music, AL_SOURCE_STATE, &state);
    return state;
}

void audio_set_music_gain(Audio *audio, float gain) {
    if (!audio)
        return;
    alSourcef(audio->music, AL_GAIN, gain);
    if (gain == 0 && music_state(audio) == AL_PLAYING)
        alSourcePause(audio->music);
    else if (gain > 0 && music_state(audio) == AL_PAUSED)
        alSourcePlay(audio->music);
}

float audio_music_s(const Audio *audio) {
    ALint state = music_state(audio);
    ALfloat seconds = -1;
    if (state == AL_PLAYING || state == AL_PAUSED)
        alGetSourcef(audio->music, AL_SEC_OFFSET, &seconds);
    return seconds;
}
