import { useSessionState, type Session } from '../store/session';

/** Says what the colours of a tint mean. */
export function Legend({ session }: { session: Session }) {
  const tint = useSessionState(session, (state) => state.tint);
  if (!tint) return null;
  return (
    <section className="viewport-legend" aria-label="Legend">
      <strong>{tint.title}</strong>
      <ul>
        {tint.legend.map(({ label, color, opacity = 1 }) => (
          <li key={label}>
            <i style={{ borderColor: color, background: `rgb(from ${color} r g b / ${opacity})` }} />
            {label}
          </li>
        ))}
      </ul>
    </section>
  );
}
