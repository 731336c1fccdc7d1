"""A body on a language model. Type a line and she answers; type while she speaks and she stops.

    pip install torch transformers
    python examples/language_model.py [MODEL]

MODEL is a chat model's name on Hugging Face, or a folder. The default needs no key and downloads 0.7 GB once.
For any other source of tokens, give `main` a function from the messages to an iterator of strings:

    def reply(messages):
        for chunk in client.chat.completions.create(model="...", messages=messages, stream=True):
            yield chunk.choices[0].delta.content or ""
"""

import asyncio
import os
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import ecakit
from ecakit_core.plugin import Output
from ecakit_registry import Registry

MODEL = "HuggingFaceTB/SmolLM2-360M-Instruct"
PROMPT = "You are Ada, a friendly guide. You are speaking aloud, so answer in two or three short sentences."
REMEMBERED = 12  # Messages. A small model gets slow and loses its way with more.


def local_model(name):
    import torch
    from transformers import AutoModelForCausalLM, AutoTokenizer

    torch.set_num_threads(max(1, (os.cpu_count() or 1) // 2))  # The rest are for the voice and the picture.
    tokenizer = AutoTokenizer.from_pretrained(name)
    model = AutoModelForCausalLM.from_pretrained(name, dtype=torch.float32)

    @torch.inference_mode()
    def reply(messages):
        prompt = tokenizer.apply_chat_template(messages, add_generation_prompt=True, tokenize=False)
        unread = tokenizer(prompt, add_special_tokens=False, return_tensors="pt").input_ids
        cache, written, given = None, [], 0
        for _ in range(200):
            output = model(unread, past_key_values=cache, use_cache=True)
            likeliest = output.logits[0, -1].topk(20)
            token = likeliest.indices[torch.multinomial((likeliest.values / 0.5).softmax(0), 1)]
            if token.item() == tokenizer.eos_token_id:
                return
            cache, unread = output.past_key_values, token[None]
            written.append(token.item())
            text = tokenizer.decode(written, skip_special_tokens=True).rstrip("\ufffd")  # Half a character must wait.
            yield text[given:]
            given = len(text)

    return reply


async def in_background(tokens):
    """Each token is made in a thread, so the frames go on. Once nobody asks for the next, the model stops."""
    tokens, loop, thread = iter(tokens), asyncio.get_running_loop(), ThreadPoolExecutor(1)
    try:
        while (token := await loop.run_in_executor(thread, next, tokens, None)) is not None:
            yield token
    finally:
        thread.shutdown(wait=False)


async def converse(live, reply, lines):
    """Answers each line of the queue, until a None."""
    history = []
    live.set_state("listening")
    line = await lines.get()
    while line is not None:
        if not line.strip():
            line = await lines.get()
            continue
        history.append({"role": "user", "content": line.strip()})
        live.set_state("thinking")
        messages = [{"role": "system", "content": PROMPT}, *history[-REMEMBERED - 1 :]]
        answer = asyncio.create_task(live.say(in_background(reply(messages))))
        typed = asyncio.create_task(lines.get())
        await asyncio.wait([answer, typed], return_when=asyncio.FIRST_COMPLETED)
        if typed.done() and typed.result() is not None:
            live.interrupt()
        result = await answer
        print(f"Ada: {result.spoken}{'' if result.status == 'DONE' else ' ...'}", flush=True)
        for warning in result.warnings:
            print(f"warning: {warning}", file=sys.stderr)
        # The model is told what was heard, not what it had written.
        history.append({"role": "assistant", "content": result.spoken})
        live.set_state("listening")
        line = await typed


def keyboard():
    """A queue of the typed lines, with None after the last."""
    lines, loop = asyncio.Queue(), asyncio.get_running_loop()

    def read():
        for line in sys.stdin:
            loop.call_soon_threadsafe(lines.put_nowait, line)
        loop.call_soon_threadsafe(lines.put_nowait, None)

    threading.Thread(target=read, daemon=True).start()
    return lines


async def main(reply):
    async with ecakit.Live(camera="bust") as live:
        open_page = Registry().translator("web").factory
        with closing(await asyncio.to_thread(open_page, live.stage, Output(fps=live.fps, window=True))) as page:
            stop_showing = live.subscribe(lambda step: page.apply(step.frames))
            print("Type to Ada. Enter interrupts her, and Ctrl-C ends.", flush=True)
            try:
                await converse(live, reply, keyboard())
            finally:
                stop_showing()


if __name__ == "__main__":
    try:
        model = local_model(sys.argv[1] if sys.argv[1:] else MODEL)
    except ImportError as error:
        sys.exit(f"{error}; this example needs: pip install torch transformers")
    except (OSError, ValueError) as error:
        sys.exit(f"the model cannot be loaded: {error}")
    with suppress(KeyboardInterrupt):
        asyncio.run(main(model))
