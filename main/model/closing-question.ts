// Tells a question that an agent cannot go on without from an offer that closes finished work. Pure.

/** The agent says that it is held up. */
const HELD_UP =
  /\b(?:before I (?:can |could )?\w+|(?:can(?:not|['’]t)|unable to) (?:proceed|continue|go on)|I need (?:you|your|to know)|(?:please|can you|could you|would you) (?:confirm|clarify|choose|pick|provide|specify|share|paste|tell)|waiting for your)\b/i;
/** It asks whether anything is left, or whether the result is right. */
const SIGN_OFF =
  /\b(?:any(?:thing| other| more| further| questions)|what else|what(?:['’]s| is) next|(?:do|work on|tackle) next|how (?:else )?(?:can|may) I (?:help|assist)|what (?:can I help|would you like (?:me )?to (?:do|work on)\?)|(?:does|did) (?:that|this|it) (?:help|work|make sense|answer|look)|(?:sounds?|looks?) (?:good|right|ok)|let me know if)/i;
const OFFER =
  /\b(?:want me to|(?:would you like|do you want|do you need|need) (?:me|a|an|some)\b|would you like to|would it help|(?:shall|should|can|may) I|happy to)\b/i;
/** It asks for leave to do the work itself. */
const GO_AHEAD =
  /\b(?:proceed|go ahead|continue|(?:ok|okay|safe|fine) to|are you sure|(?:start|begin) (?:on|with|implementing))\b/i;
const OPEN_QUESTION = /(?:^|[,:;—–-] )(?:which|what|where|who|when|how)\b/i;
/** "…, or leave it?" only offers to stop. */
const ALTERNATIVE =
  /\bor (?!not\b|(?:just |would you rather |should I )?(?:leave|stop|skip)\b|(?:is|are) (?:this|that|we|you)\b)/i;

/** `question` is the one with which a turn ended. One that is new to us counts as a need. */
export function needsChoice(question: string): boolean {
  const text = question.slice(-1000).replace(/[*_`]/g, '');
  if (HELD_UP.test(text)) return true;
  const sentences = text.split(/(?<=[.!?])\s+|\n/).filter((one) => one.includes('?'));
  return sentences.some((sentence) => {
    if (SIGN_OFF.test(sentence)) return false;
    if (OPEN_QUESTION.test(sentence) || !OFFER.test(sentence)) return true;
    if (/\b(?:also|too|as well|next)\b/i.test(sentence)) return false;
    return GO_AHEAD.test(sentence) || ALTERNATIVE.test(sentence);
  });
}
